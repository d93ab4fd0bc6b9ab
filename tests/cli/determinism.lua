-- The same inputs give the same game, in every process and on every build.
local t = require "support"

local function hash_of(script, ticks, ...)
  return t.json({ "sim", t.write("game.lua", script), "--ticks", ticks, ... }).hash
end

--- Each of `changes`, put in for the script's %s, gives a hash of its own.
local function all_hash_apart(script, changes)
  local hashes = {}
  for _, change in ipairs(changes) do
    local hash = hash_of(script:format(change), 1)
    t.equal(hashes[hash], nil, change)
    hashes[hash] = change
  end
end

local function output_of(script)
  return t.ok({ "sim", t.write("game.lua", "game {}\n" .. script), "--ticks", 1 }).stderr
end

-- It leans on everything whose order or value plain Lua leaves open.
local UNRULY = [[
game { size = { 300, 300 } }
kind("mote", { gravity = 0.3, floor = 290, bounce = 0.7, fields = { rank = 0 } })
pipes { curve = function(score) return { gap = 80 + score % 7, speed = 2.1, spacing = 133 } end }
local names, owners, log = {}, {}, {}
for i = 1, 40 do names["name" .. i], names[i * 7] = i, -i end
on("tick", function()
  local list = {}
  for key, value in pairs(names) do list[#list + 1] = { key = key, rank = value % 3 } end
  for i = 1, 200 do list[#list + 1] = { key = i, rank = random(3) } end
  table.sort(list, function(a, b) return a.rank < b.rank end)
  local pick = list[random(#list)]
  owners[pick] = spawn("mote", { x = 150 + 99 * math.sin(game.tick), vx = math.exp(-random()), rank = pick.rank })
  local oldest, mote = next(owners)
  if game.tick > 20 then
    log[#log % 9 + 1] = tostring(oldest) .. ("%s"):format(oldest.key)
      .. math.atan(mote.y, mote.x) .. math.log(game.tick)
    owners[oldest], game.score = nil, game.score + mote.rank
    mote:remove()
  end
end)
]]

t.case("a script that leans on pairs, next and sort has one hash, on every build", function()
  for _ = 1, 3 do t.equal(hash_of(UNRULY, 200), "c253205ead4f8a5f") end
  t.differs(hash_of(UNRULY, 200, "--seed", 2), hash_of(UNRULY, 200))
end)

t.case("recording a run, which hashes every tick, does not disturb it", function()
  t.equal(hash_of(UNRULY, 100, "--record", "run.json"), hash_of(UNRULY, 100))
  t.ok { "replay", "run.json", "--verify" }
end)

t.case("keys come as numbers, strings, booleans and then tables by age", function()
  t.equal(output_of [[
    local old, new = { "old" }, { "new" }
    local set = { [new] = 1, b = 1, [true] = 1, [10] = 1, a = 1, [-1.5] = 1, [old] = 1, [2] = 1, ab = 1 }
    for _, walk in ipairs { pairs, function(table) return next, table end } do
      local keys = {}
      for key in walk(set) do keys[#keys + 1] = type(key) == "table" and key[1] or tostring(key) end
      print(table.concat(keys, " "))
    end
  ]], ("-1.5 2 10 a ab b true old new\n"):rep(2))
end)

t.case("entries can be cleared during a walk, and walks can nest", function()
  t.equal(output_of [[
    local set, count = {}, 0
    for i = 1, 3000 do set["key" .. i] = { 1, x = 2 } end
    for key, inner in next, set do
      for _, value in next, inner do count = count + value end
      set[key], set.key999 = nil, nil
    end
    print(count, next(set))
  ]], "8997\tnil\n")
end)

t.case("sort is stable, for random lists", function()
  t.equal(output_of [[
    for length = 0, 300, 7 do
      local list = {}
      for i = 1, length do list[i] = { rank = random(5), place = i } end
      table.sort(list, function(a, b) return a.rank < b.rank end)
      assert(#list == length)
      for i = 2, length do
        local a, b = list[i - 1], list[i]
        assert(a.rank < b.rank or a.rank == b.rank and a.place < b.place)
      end
    end
    print "sorted"
  ]], "sorted\n")
end)

t.case("no table is weak, however its metatable comes by __mode", function()
  t.equal(output_of [[
    local mode = {}
    local cache = setmetatable({ {} }, mode)
    mode["__" .. "mode"] = "v"
    for i = 1, 200000 do mode.garbage = { i } end
    print(type(cache[1]))
  ]], "table\n")
end)

t.case("the hash covers live data, however deep", function()
  local script = "game {}\nlocal data = { list = { {}, {} } }\non('tick', function() %s end)"
  all_hash_apart(script, {
    "local _ = data", "data.n = 1", "data.n = 2", "data.list[1].n = 1", "data.list[2].n = 1", "data.list[2] = nil",
    "data = { { 1 }, { 2 } }", "data = { { 2 }, { 1 } }", "global = data", "random()", "after(100, 'tick')",
    "after(100, 'tick', 1)", "game.score = 1", "setmetatable(data, { __index = { n = 1 } })",
    "setmetatable(data, { __index = { n = 2 } })", "data = setmetatable({}, { 1 })", "data = setmetatable({}, { 2 })",
  })
end)

t.case("the hash leaves out sources, paths, tunables and looks", function()
  local flappy = t.read(t.root .. "/scripts/flappy.lua")
  local plain = t.json({ "sim", "flappy", "--ticks", 300, "--bot", "every:30" }).hash
  t.equal(hash_of("-- a copy\n" .. flappy .. "local unused = { 1 }", 300, "--bot", "every:30"), plain)
  local restyled = "extends('flappy', { tilt_up = 0 })\nbody('bird', { color = '#f00' })"
  t.equal(hash_of(restyled, 300, "--bot", "every:30"), plain)
end)

t.case("the hash covers what a coroutine keeps", function()
  for _, script in ipairs {
    "local run = coroutine.wrap(function() local n = %d coroutine.yield() end) on('tick', function() run() end)",
    "local n = 0 local run = coroutine.wrap(function() n = %d coroutine.yield() end) on('tick', function() run() end)",
    "on('tick', function() run = coroutine.wrap(function() local n = %d coroutine.yield() end) run() end)",
  } do
    t.differs(hash_of(script:format(1), 1), hash_of(script:format(2), 1), script)
  end
end)

t.case("the hash leaves out the variables and timers of a look", function()
  local game = "on('tick', function() after(99, 'tick', 1) end)\n"
  local module = "local n = 0 on('enter', function() n = 1 after(500, 'tick', 2) end)"
  t.write("sky_look.lua", module)
  t.write("outlook.lua", module)
  t.equal(hash_of(game .. "require 'sky_look'", 3), hash_of(game, 3))
  t.differs(hash_of(game .. "require 'outlook'", 3), hash_of(game, 3))
  local bare = t.read(t.root .. "/scripts/flappy.lua"):gsub('require "lib.flappy_look"', "")
  t.write("input.txt", "1 flap")
  t.equal(hash_of(bare, 75, "--input", "input.txt"), hash_of("extends 'flappy'", 75, "--input", "input.txt"))
end)

t.case("a long string that is held many times is hashed once", function()
  local script = [[
    local all, text = {}, ("x"):rep(1 << 20) .. "%s"
    on("tick", function() for i = 1, 100000 do all[i] = text end end)
  ]]
  t.differs(hash_of(script:format "a", 1), hash_of(script:format "b", 1))
end)

t.case("the hash tells apart states that differ only in which object has what", function()
  local script = [[
    local p1, p2 = { pos = { x = 0 } }, { pos = { x = 0 } }
    local function counter() local n = 0 return function() n = n + 1 end end
    local a, b, set, made = counter(), counter(), { [{}] = 1, [{}] = 1 }, nil
    do local n = 0 on("one", function() n = 1 end) end
    do local n = 0 on("two", function() n = 1 end) end
    local function pause(n) for _ = 1, n do coroutine.yield() end coroutine.yield() coroutine.yield() end
    local function run(times) made = coroutine.wrap(pause) for _ = 1, times do made(0) end end
    on("tick", function() %s end)
  ]]
  all_hash_apart(script, {
    "", "p1.pos.x = 5", "p2.pos.x = 5", "p1.pos.x = 5.0", "p1.pos = p2.pos", "p2.pos = p1.pos", "a()", "b()",
    "p1.pos = { x = 0 }", "made = a", "made = b", "made = counter()", "made = counter() made()", "event 'one'",
    "event 'two'", "next(set).n = 1", "next(set, (next(set))).n = 1", "made = { {}, {} }", "run(1)", "run(2)",
    "local same = {} made = { same, same }", "made = function() return 'a' end", "made = function() return 'b' end",
    "made = math.sin", "made = math.cos", "made = 0 / 0", "made = 0.0",
  })
end)

t.case("powers, NaN and packed sizes are as on every other system", function()
  t.equal(output_of [[
    print(2 ^ 10, 10 ^ 15, 10 ^ -3, (-2) ^ 3, 9 ^ 0.5, 8 ^ (1 / 3), 2 ^ 1000 == 0x1p1000, 0 ^ -1, 1 ^ (0 / 0))
    print(("%a %a %a"):format(1.1 ^ 7, 0.3 ^ 2.4, 1.0001 ^ 123456))
    print(0 / 0, -(0 / 0), ("%f %g"):format(0 / 0, (-8) ^ 0.1), string.packsize "lT")
  ]], "1024.0\t1e+15\t0.001\t-8.0\t3.0\t2.0\ttrue\tinf\t1.0\n"
    .. ("%a %a %a\n"):format(1.1 ^ 7, 0.3 ^ 2.4, 1.0001 ^ 123456) .. "nan\tnan\tnan nan\t16\n")
end)

t.case("a power is the system's own, or next to it, for random numbers", function()
  local lines, off = {}, 0
  math.randomseed(5)
  for i = 1, 3000 do
    local base, power = math.random() * 10 ^ math.random(-3, 3), (math.random() - 0.5) * 40
    power = i % 3 == 0 and power // 1 or power
    lines[i] = ("print(math.abs((%a) ^ (%a) / %a - 1) * 2 ^ 52)"):format(base, power, base ^ power)
  end
  for units in output_of(table.concat(lines, "\n")):gmatch "%S+" do
    t.between(tonumber(units), 0, 1)
    off = off + (tonumber(units) > 0 and 1 or 0)
  end
  t.between(off, 0, 10)
end)

t.case("the length of a table with holes is a border, and the same in every run", function()
  local script = [[
    local pool = { a = 1, [{}] = 2, [print] = 3 }
    assert(#{ 1, nil, 3 } == 3 and select("#", table.unpack(table.pack(nil, nil, 3))) == 3)
    on("tick", function()
      pool[#pool + 1], pool[{}], pool["key" .. game.tick] = true, true, true
      pool[random(#pool + 2)] = nil
      assert((#pool == 0 or pool[#pool]) and not pool[#pool + 1])
      game.score = (game.score * 31 + #pool) % 1000003
    end)
  ]]
  local first = hash_of(script, 500)
  for _ = 1, 5 do t.equal(hash_of(script, 500), first) end
end)

t.case("pairs and next agree with a sorted list, while keys come and go", function()
  t.equal(output_of [[
    local set, model = {}, {}
    local function before(a, b) return type(a) == type(b) and a < b or type(a) < type(b) end
    for round = 1, 400 do
      for _ = 1, random(12) do
        local n = random(round % 200 + 1)
        local key, value = ({ n, n + 0.5, -n, n * 1.0, "k" .. n })[random(5)], random(3) > 1 or nil
        if random(2) == 1 then rawset(set, key, value) else set[key] = value end
        key = math.tointeger(key) or key
        for i = #model, 1, -1 do if model[i] == key then table.remove(model, i) end end
        model[#model + 1] = value and key
      end
      table.sort(model, before)
      local walked, stepped = {}, {}
      for key in pairs(set) do
        walked[#walked + 1] = key
        if round % 7 == 0 then set.late = true next(set) set.late = nil end
      end
      for key in next, set do stepped[#stepped + 1] = key end
      assert(table.concat(walked, " ") == table.concat(model, " "), round)
      assert(table.concat(stepped, " ") == table.concat(model, " "), round)
      for _ in pairs(set) do if random(9) == 1 then break end end
    end
    print "agreed"
  ]], "agreed\n")
end)

t.case("the first round of an analysis is the one that its seed gives anywhere", function()
  for _, seed in ipairs { 1, 42 } do
    local analysis = t.json { "analyze", "flappy", "--runs", 1, "--seed", seed }
    local flown = t.json { "sim", "flappy", "--bot", "average", "--ticks", analysis.ticks, "--seed", seed }
    t.equal({ flown.state, flown.score }, { "game_over", analysis.median })
  end
end)

t.case("drawing cannot disturb play", function()
  local script = "game {}\nlocal n = 0\non('draw', function() n, game.score = n + random(), 9 end)"
  t.equal(hash_of(script, 5, "--screenshot", "frame.png"), hash_of(script, 5))
end)

-- It writes to the heap in every way that there is, each of which a snapshot must notice.
local RESTLESS = [=[
local lists, words, counters, scenes = {}, {}, {}, {}
for i = 1, 2000 do lists[i], words["w" .. i] = { i, name = "n" .. i }, i end
local text = ("ab cde "):rep(3000):gmatch "%a+"
local function descend(depth, n) if depth > 0 then descend(depth - 1, n) else coroutine.yield(n) end end
local function scene(k)
  local n = 0
  counters[k] = function() n = n + 1 return n end
  while true do descend(random(40), n) n = n + #lists[k] end
end
local WRITES = {
  function(k) lists[k][random(9)] = k end,
  function(k) lists[k]["f" .. random(20)] = random(2) == 1 and {} or nil end,
  function(k) words["w" .. k], words["x" .. k] = nil, next(words) end,
  function(k) setmetatable(lists[k], random(2) == 1 and { __index = { f1 = k } } or nil) end,
  function(k) scenes[k % 200] = coroutine.wrap(scene) return scenes[k % 200](k % 200 + 1) end,
  function(k) return scenes[k % 200] and scenes[k % 200]() end,
  function(k) return counters[k % 200] and counters[k % 200]() end,
  function(k) table.insert(lists[k], 1, k) end,
  function(k) rawset(lists[k], lists[random(2000)], 1.5) end,
  function(k) return #(text() or "") + #lists[k] + (lists[k].f1 == k and 1 or 0) end,
  function(k) for key in pairs(k < 50 and words or lists[k]) do game.score = game.score + #tostring(key) end end,
}
local function step()
  for _ = 1, 30 do
    local result = WRITES[random(#WRITES)](random(2000))
    game.score = game.score + (result or 0)
  end
end
on("tick", step)
on("draw", step)
]=]

t.case("whatever drawing writes is undone, in every frame", function()
  t.write("game.lua", RESTLESS)
  local frames = { "game.lua", "--uncapped", "--frames", 600, "--seed", 1, "--record", "run.json" }
  frames.env = { SDL_VIDEODRIVER = "dummy" }
  t.ok(frames)
  local recording = t.decode(t.read "run.json")
  t.equal(t.json { "replay", "run.json", "--verify" }.hash, recording.hash)
  t.equal(hash_of(RESTLESS, recording.ticks), recording.hash)
end)
