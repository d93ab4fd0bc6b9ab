-- The same inputs give the same game, in every process and on every build.
local t = require "support"

local function hash_of(script, ticks, ...)
  return t.json({ "sim", t.write("game.lua", script), "--ticks", ticks, ... }).hash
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
  for _ = 1, 3 do t.equal(hash_of(UNRULY, 200), "fdcb0e99091c7d03") end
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
  local hashes = {}
  for _, change in ipairs {
    "local _ = data", "data.n = 1", "data.n = 2", "data.list[1].n = 1", "data.list[2].n = 1", "data.list[2] = nil",
    "data = { { 1 }, { 2 } }", "data = { { 2 }, { 1 } }", "global = data", "random()", "after(100, 'tick')",
    "after(100, 'tick', 1)", "game.score = 1", "setmetatable(data, { __index = { n = 1 } })",
    "setmetatable(data, { __index = { n = 2 } })", "data = setmetatable({}, { 1 })", "data = setmetatable({}, { 2 })",
  } do
    local hash = hash_of(script:format(change), 1)
    t.equal(hashes[hash], nil, change)
    hashes[hash] = change
  end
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

t.case("a game that is too big to hash fails, and reports no hash", function()
  t.write("game.lua", [[
    local all, text = {}, ("x"):rep(1 << 20)
    on("tick", function() for i = 1, 100000 do all[i] = text end end)
  ]])
  local result = t.pipit { "sim", "game.lua", "--ticks", 1, status = 1 }
  t.equal(result.stdout, "")
  t.contains(result.stderr, "game.lua: stopped at the time limit")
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
