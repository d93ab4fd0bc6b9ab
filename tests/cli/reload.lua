-- What play changed survives a reload, what the author changed takes effect, and what the author deleted is gone.
local t = require "support"

local FLAPPY = t.read(t.root .. "/scripts/flappy.lua")

--- Runs `before` for five ticks, reloads it as `after`, and runs five more.
local function reloaded(before, after)
  t.write("game.lua", before)
  t.write("after.lua", after)
  t.write("input.txt", "6 reload after.lua")
  return t.json { "sim", "game.lua", "--ticks", 10, "--input", "input.txt", "--trace", "trace.jsonl" }
end

local function edited(text, old, new)
  t.edit(t.write("edited.lua", text), old, new)
  return t.read "edited.lua"
end

local function fly(lines, ticks)
  t.write("game.lua", FLAPPY)
  t.write("input.txt", table.concat(lines, "\n"))
  local summary, result =
    t.json { "sim", "game.lua", "--ticks", ticks, "--input", "input.txt", "--trace", "trace.jsonl" }
  return summary, result, t.trace "trace.jsonl"
end

t.case("the bird keeps its place and speed, and falls by the new gravity", function()
  t.write("heavy.lua", edited(FLAPPY, '"gravity", 0.42', '"gravity", 0.6'))
  local _, _, trace = fly({ "1 flap", "10 reload heavy.lua" }, 10)
  t.near(trace[10].bodies.bird.vy, trace[9].bodies.bird.vy + 0.6)
  t.near(trace[10].bodies.bird.y, trace[9].bodies.bird.y + trace[10].bodies.bird.vy)
  t.equal(trace[10].pipes[2].gap_y, trace[9].pipes[2].gap_y)
end)

t.case("reloading an unchanged script changes nothing, in any state", function()
  local plain, reloading = { "20 flap", "50 flap", "200 flap", "210 flap" }, {}
  for tick = 1, 260 do
    reloading[#reloading + 1] = tick % 7 == 0 and tick .. " reload game.lua" or nil
    for _, line in ipairs(plain) do reloading[#reloading + 1] = line == tick .. " flap" and line or nil end
  end
  t.equal(fly(reloading, 260), (fly(plain, 260)))
end)

t.case("editing a default drops the override of that value alone", function()
  t.write("heavy.lua", edited(FLAPPY, '"gravity", 0.42', '"gravity", 0.6'))
  local _, _, trace = fly({ "1 set gravity=0.1", "1 set jump=-3", "2 reload heavy.lua", "3 flap" }, 3)
  t.near(trace[3].bodies.bird.vy, -3 + 0.6)
end)

t.case("a script that fails to load leaves the game as it was", function()
  local expected = fly({ "1 flap" }, 20)
  local broken = {
    ["game.lua:2: "] = "\nlocal = 1\n" .. FLAPPY,
    ["game.lua:1: boom"] = "error 'boom'\n" .. FLAPPY,
    ["game.lua:1: stopped at the time limit"] = "while true do end\n" .. FLAPPY,
    ["the curve must return"] = FLAPPY .. "function pipes.curve() end",
    ["declares no game"] = "",
  }
  for message, text in pairs(broken) do
    t.write("broken.lua", text)
    local summary, result = fly({ "1 flap", "10 reload broken.lua" }, 20)
    t.equal(summary, expected, message)
    t.contains(result.stderr, message)
  end
end)

t.case("a file cut off at any line never loses the round", function()
  local _, _, expected = fly({ "1 flap" }, 12)
  local lines = { "1 flap" }
  for position in FLAPPY:gmatch "()\n" do
    t.write(position .. ".lua", FLAPPY:sub(1, position))
    lines[#lines + 1] = "10 reload " .. position .. ".lua"
  end
  t.equal(select(3, fly(lines, 12))[12], expected[12])
end)

local COUNTER = [[
game {}
local step = 1
local count = 0
total = 0
local bag = { items = { "key" }, size = 3 }
local hero = body("hero", { fields = { coins = 0 } })
local chosen, seen = nil, {}
local function double(n) return 2 * n end
on("tick", function()
  count, total, hero.coins = count + step, total + step, hero.coins + step
  bag.items[#bag.items + 1] = { hero, bag }
  chosen, seen[hero] = double, count
  if game.tick == 10 then
    assert(bag.items[2][1] == hero and bag.items[2][2] == bag and seen[hero] == count)
    print(count, total, hero.coins, #bag.items, bag.size, chosen(4))
  end
end)
]]

local function printed(before, after)
  local _, result = reloaded(before, after)
  return (result.stderr:gsub("%s+", " "))
end

t.case("variables, globals, tables and a body's own fields survive", function()
  t.equal(printed(COUNTER, edited(COUNTER, "step = 1", "step = 10")), "55 55 55 11 3 8 ")
end)

t.case("the author's edit of a variable or a field wins", function()
  local after = edited(edited(COUNTER, "count = 0", "count = 100"), "size = 3", "size = 4")
  t.equal(printed(COUNTER, edited(after, "2 * n", "3 * n")), "105 10 10 11 4 12 ")
end)

t.case("a variable that moves or gains an alias keeps its value", function()
  local after = edited(COUNTER, "local hero =",
    "local items = bag.items\non('enter', function() return items end)\nlocal hero =")
  t.equal(printed(COUNTER, "\n\n" .. after), "10 10 10 11 3 8 ")
end)

t.case("variables are matched by file as well as by name", function()
  t.write("helper.lua", "local count = 0\nreturn function() count = count + 100 return count end")
  local game = "game {}\nlocal more, count = require 'helper', 0\n"
    .. "on('tick', function() count = count + 1 game.score = more() + count end)"
  t.equal(reloaded(game, "-- edited\n" .. game).score, 1010)
end)

t.case("timers and spawned bodies go on, and those that were deleted are gone", function()
  local game = [[
    game {}
    kind("drop", { vy = 1 })
    on("enter", function() spawn("drop", { x = 5 }) after(120, "ring", 7, nil, { 2 }) every(1, "buzz") end)
    on("ring", function(points, _, more) game.score = game.score + points * more[1] + bodies("drop")[1].y end)
    on("buzz", function() game.score = game.score + 1000 end)
  ]]
  local after = edited(edited(game, "vy = 1", "vy = 3"),
    'on("buzz", function() game.score = game.score + 1000 end)', "")
  t.equal(reloaded(game, after).score, 5000 + 14 + 5 + 2 * 3)
  reloaded(game .. "body('old', {})", game .. "body('new', { x = 3 })")
  local bodies = t.trace("trace.jsonl")[10].bodies
  t.equal({ bodies.old, bodies.new.x }, { nil, 3 })
end)

t.case("a state that is renamed goes on, and one that is deleted gives way to the first", function()
  local count = "on('tick', function() game.score = game.score + 1 end)"
  local summary, result = reloaded("state('old', {})" .. count, "state('new', { enter = print })" .. count)
  t.equal({ summary.state, summary.score, result.stderr }, { "new", 10, "" })
  summary, result = reloaded("state('a', { tick = 'b' }) state('b', {}) state('c', {})" .. count,
    "state('d', { enter = function() print 'in' end }) state('a', {})" .. count)
  t.equal({ summary.state, summary.score }, { "d", 10 })
  t.equal(result.stderr, "in\nthe state 'b' is gone, so play goes on in 'd'\n")
end)

t.case("loading neither enters a state again nor draws on the game's random numbers", function()
  local game = "game {}\nlocal noise = random()\non('enter', function() print 'entered' end)\n"
    .. "on('tick', function() game.score = random(1000000) + noise * 0 end)"
  local summary, result = reloaded(game, game)
  t.equal(result.stderr, "entered\n")
  t.equal(summary, t.json { "sim", "game.lua", "--ticks", 10 })
end)

for name, script in pairs {
  ["a metatable that play set"] = [[
    local Class, item = { __index = { n = 7 } }, {}
    on("enter", function() setmetatable(item, Class) end)
    on("tick", function() print(item.n) end)
  ]],
  ["a class that only its objects lead to"] = [[
    local item = setmetatable({ n = 0 }, { __index = {
      next = function(self) return setmetatable({ n = self.n + 1 }, getmetatable(self)) end } })
    on("tick", function() item = item:next() print(item.n) end)
  ]],
  ["data behind a metatable"] = [[
    local item = setmetatable({}, { __index = { n = 0 } })
    on("tick", function() getmetatable(item).__index.n = item.n + 1 print(item.n) end)
  ]],
  ["the members of a set"] = [[
    local set = { name = true }
    for i = 1, 3 do set[{ n = i }] = true end
    on("tick", function()
      for item in pairs(set) do if item ~= "name" then item.n = item.n * 2 print(item.n) end end
    end)
  ]],
  ["a function from a body's fields"] = [[
    local hero, chosen = body("hero", { fields = { plan = function() return game.tick end } }), nil
    on("tick", function() chosen = chosen or hero.plan print(chosen()) end)
  ]],
  ["a coroutine that has finished"] = [[
    local job
    on("enter", function() job = coroutine.create(type) coroutine.resume(job, 1) end)
    on("tick", function() print(game.round_ms, coroutine.status(job)) end)
  ]],
  ["a whole number that became a float"] = [[
    local n = 0
    on("enter", function() n = n / 1 end)
    on("tick", function() print(n) end)
  ]],
  ["a variable that began as saved data"] = [[
    local coins = saved("coins", 0)
    on("tick", function() coins = coins + 1 if coins == 2 then save("coins", coins) end print(coins) end)
  ]],
  ["the numbers that tables print as"] = [[
    on("tick", function() for _ in next, { a = game.score } do print({}) end end)
  ]],
  ["pipes whose curve reads play's data"] = [[
    local level = 0
    pipes { curve = function() return { gap = 200 - level, speed = 1 + level, spacing = 300 + level } end }
    on("tick", function() level = level + 1 print(pipes[1].gap, pipes[2].x) end)
  ]],
} do
  t.case("an unchanged reload keeps " .. name, function()
    local summary, result = reloaded(script, script)
    local expected, undisturbed = t.json { "sim", "game.lua", "--ticks", 10 }
    t.equal(result.stderr, undisturbed.stderr)
    t.equal(summary, expected)
  end)
end

t.case("two changes in one tick each print once", function()
  t.write("game.lua", "game {} print(tunable('n', 1))")
  t.write("input.txt", "2 set n=2\n2 reload")
  t.equal(t.ok { "sim", "game.lua", "--ticks", 2, "--input", "input.txt" }.stderr, "1\n2\n2\n")
end)

t.case("a restart loads what has been saved since", function()
  t.write("game.lua", "local runs = saved('runs', 0) + 1 on('enter', function() save('runs', runs) print(runs) end)")
  t.write("input.txt", "2 reload\n3 restart\n4 reload\n5 restart")
  t.equal(t.ok({ "sim", "game.lua", "--ticks", 5, "--input", "input.txt", "--record", "run.json" }).stderr, "1\n2\n3\n")
  t.equal(t.ok({ "replay", "run.json", "--verify" }).stderr:sub(1, 6), "1\n2\n3\n")
end)

t.case("a reload mends a curve that has come to fail", function()
  local game = "local ok = true\non('tick', function() ok = false end)\n"
    .. "pipes { curve = function() return %s and { gap = 50, speed = 1, spacing = 99 } end }"
  local _, result = reloaded(game:format "ok", game:format "true")
  t.equal(result.stderr, "")
end)

t.case("deleting the only handler takes effect, but a file with no play left is taken as half written", function()
  local counter = "local n = 0\non('tick', function() n = n + 1 game.score = n end)"
  t.equal(reloaded("body('hero', {})\n" .. counter, "body('hero', {})\n").score, 5)
  local summary, result = reloaded("game {}\n" .. counter, "game {}\n")
  t.equal(summary.score, 10)
  t.contains(result.stderr, "half written")
end)

t.case("a long chain of tables is carried", function()
  local game = [[
    game {}
    local list
    on("tick", function()
      for _ = 1, 10000 do list = { list } end
      local length, link = 0, list
      while link do length, link = length + 1, link[1] end
      game.score = length
    end)
  ]]
  t.equal(reloaded(game, game).score, 100000)
end)

t.case("a recording verifies across its reloads after the files have gone", function()
  t.write("game.lua", FLAPPY)
  t.write("heavy.lua", edited(FLAPPY, '"gravity", 0.42', '"gravity", 0.6'))
  t.write("input.txt", "1 flap\n10 reload heavy.lua\n20 set jump=-9\n30 flap")
  local summary = t.json { "sim", "game.lua", "--ticks", 90, "--input", "input.txt", "--record", "run.json" }
  t.write("game.lua", "error 'gone'")
  t.equal(t.json({ "replay", "run.json", "--verify" }).hash, summary.hash)
end)
