-- `pipit explore` on levels whose answers are known.
local t = require "support"
local level = require "support.levels"

local GAP = [[
#..............#
#..............#
#..............#
#..............#
#.@..........F.#
######....######
]]

local function explore(game, status, ...)
  local result = t.pipit { "explore", game, "--ticks", 200000, "--json", status = status, ... }
  return t.decode(result.stdout), result
end

local function problems(result)
  return { #result.errors, #result.left_world, #result.stuck }
end

--- Whether any tick of take-off gets over the gap, running right all the way, which nothing can better.
local function can_be_jumped(speed)
  local last = math.ceil(75 / speed) + 2
  for tick = last - 5, last do
    t.write("input.txt", ("1 right down\n%d jump\n"):format(tick))
    local ended = t.json { "sim", "known.lua", "--set", "speed=" .. speed, "--input", "input.txt", "--ticks", 200 }
    if ended.state == "won" then return true end
  end
  return false
end

t.case("a gap just within the jump is crossed, and one just beyond it is not", function()
  level(GAP)
  t.equal({ can_be_jumped(2.2), can_be_jumped(2.1) }, { true, false })
  local within = explore("known.lua", 0, "--goal", "won", "--set", "speed=2.2", "--record", "way.rec")
  t.equal({ within.reached, problems(within) }, { true, { 0, 0, 0 } })
  local replayed = t.json { "replay", "way.rec", "--verify" }
  t.equal(replayed.state, "won")
  t.between(replayed.ticks, 95, 115)

  local beyond, said = explore("known.lua", 1, "--goal", "won", "--set", "speed=2.1", "--record", "none.rec")
  t.equal({ beyond.reached, beyond.states, beyond.states_not_found }, { false, { "playing", "dead" }, { "won" } })
  t.equal({ beyond.things, problems(beyond) }, { { { kind = "flag", reached = false, map = "level", x = 270, y = 90 } },
    { 0, 0, 0 } })
  t.contains(said.stderr, "no way to the state 'won' was found")
  t.lacks(said.stderr, "impossible")
  t.truthy(not t.exists "none.rec")
end)

local CORRIDOR = [[
########################################
#k.............o.o.o.o.o.o...@...D..F#o#
########################################
]]

t.case("a key behind the start opens the door, and a walled-in coin is not found", function()
  local result = explore(level(CORRIDOR), 0)
  t.equal({ result.states, problems(result) }, { { "playing", "won" }, { 0, 0, 0 } })
  t.equal(#result.things, 9)
  for _, thing in ipairs(result.things) do t.equal(thing.reached, thing.x ~= 770, thing.kind) end
  local text = t.ok { "explore", "known.lua", "--ticks", 100000 }.stdout
  t.contains(text, "coin 6 of 7")
  t.contains(text, "coin at 770, 30 in level")
end)

t.case("a crate that the script pushes is reached, and a walled-in coin that bobs is not", function()
  t.write("crates.lua", [[
local me = body("me", { size = 14, player = true })
kind("crate", { size = 16 })
kind("coin", { size = 16 })
local room = map { tile_size = 20, legend = { ["#"] = {}, ["@"] = "me", c = "crate", o = "coin" }, rows = "#o@.c..#" }
action("right", { "right" })
on("right", function()
  local crate = bodies("crate")[1]
  local pushes = crate.x == me.x + 20
  if pushes and room:tile(crate.x + 20, crate.y) == "#" then return end
  me.x, crate.x = me.x + 20, crate.x + (pushes and 20 or 0)
end)
on("tick", function() bodies("coin")[1].y = 10 + game.tick % 3 end)
]])
  local reached = {}
  for _, thing in ipairs(explore("crates.lua", 0, "--ticks", 20000).things) do reached[thing.kind] = thing.reached end
  t.equal(reached, { crate = true, coin = false })
end)

t.case("progress may lie in the player's own fields, or in what the script calls a place", function()
  local rows = "########################\n#....................@F#\n########################\n"
  local locked = [[
local hit = state("playing").hit
state("playing").hit = function(who, what, other) if what ~= "flag" or KEY then hit(who, what, other) end end
on("tick", function() if hero.x < 30 then KEY = true end end)
]]
  for _, script in ipairs {
    'body("hero", { fields = { armed = false } })\n' .. locked:gsub("KEY", "hero.armed"),
    "local armed = false\ngame { place = function() return armed end }\n" .. locked:gsub("KEY", "armed"),
  } do
    t.truthy(explore(level(rows, script), 0, "--goal", "won").ticks < 30000)
  end
end)

t.case("a hole in a wall is found, with a recording that goes through it", function()
  local result = explore(level "##########\n#........#\n.........#\n#...@..F.#\n##########\n", 0,
    "--record-all", "ways")
  t.equal(problems(result), { 0, 1, 0 })
  t.between(result.left_world[1].x, -5, 20)
  t.between(result.left_world[1].y, 40, 80)
  t.ok { "replay", result.left_world[1].recording, "--verify", "--trace", "trace.jsonl" }
  local trace = t.trace "trace.jsonl"
  t.truthy(trace[#trace].bodies.hero.y > 1000)
  t.equal(t.json { "replay", result.things[1].recording, "--verify" }.state, "won")
end)

t.case("a pit that is too deep is a place to get stuck, even with a pause and a restart", function()
  local function pit(depth)
    return "#..............#\n#..............#\n#..............#\n#..............#\n#.@..........F.#\n"
      .. ("######..########\n"):rep(depth) .. "################\n"
  end
  local menus = [[
action("pause", { "q" }); action("again", { "e" })
state("playing").pause = "paused"; state("paused", { pause = "playing" }); on("again", function() reset() end)
]]
  t.equal(problems(explore(level(pit(2), menus), 0)), { 0, 0, 0 })
  local result = explore(level(pit(4), menus), 0)
  t.equal({ problems(result), result.states }, { { 0, 0, 1 }, { "playing", "won", "paused" } })
  t.between(result.stuck[1].x, 120, 160)
  t.equal(result.stuck[1].y, 175)
end)

t.case("a room seen from above, with no map and no rounds, has one hole and no trap", function()
  t.write("room.lua", [[
game { size = { 160, 120 } }
for _, way in ipairs { "up", "down", "left", "right" } do action(way, { way }) end
local me = body("me", { x = 40, y = 60, size = 14, player = true, hits = "gem" })
kind("wall", { solid = true }); kind("gem", { size = 10 })
local function wall(x, y, width, height) spawn("wall", { x = x, y = y, width = width, height = height }) end
local function axis(less, more) return (held(more) and 2 or 0) - (held(less) and 2 or 0) end
state("menu", { up = "play" })
state("play", {
  enter = function()
    wall(80, 5, 160, 10); wall(80, 115, 160, 10); wall(5, 60, 10, 120); wall(155, 20, 10, 40); wall(155, 95, 10, 50)
    spawn("gem", { x = 100, y = 30 })
  end,
  tick = function() me.vx, me.vy = axis("left", "right"), axis("up", "down") end,
  hit = function(_, what) if what == "gem" then go "rich" end end,
})
state("rich", {})
]])
  local result = explore("room.lua", 0)
  t.equal({ result.reached, #result.things, problems(result) }, { true, 1, { 0, 1, 0 } })
  t.near(result.left_world[1].x, 160, 3)
end)

t.case("the start is no place to get stuck, even if nothing leads on from it", function()
  local result = explore("platformer", 0, "--set", "start_in=tower", "--set", "jump=-9", "--set", "gravity=1.2",
    "--ticks", 60000)
  t.equal({ result.reached, problems(result) }, { false, { 0, 0, 0 } })
  t.truthy(result.places < 500, "the tick of the last press is no progress")
end)

t.case("a handler that never returns ends the search, and is reported", function()
  local result = explore(level(GAP, 'on("tick", function() while hero.x > 100 do end end)\n'), 1)
  t.equal({ result.stopped, #result.errors }, { "runaway", 1 })
end)

t.case("a handler that fails in one corner is found, and its recording runs into the error", function()
  local result, said = explore(level("############\n#..........#\n#..........#\n#......@..F#\n############\n",
    'on("tick", function() if hero.x < 30 and hero.y < 30 then error("oops at " .. game.tick) end end)\n'),
    1, "--record-all", "ways")
  t.equal(problems(result), { 1, 0, 0 })
  t.matches(result.errors[1].message, "^known.lua:%d+: oops")
  t.contains(said.stderr, "oops")
  t.truthy(result.errors[1].x < 35 and result.errors[1].y < 35)
  t.contains(t.pipit { "replay", result.errors[1].recording, "--verify", status = 1 }.stderr, "oops")
end)

t.case("the platformer is finished, with the same result whatever the --jobs and the memory", function()
  local one = explore("platformer", 0, "--goal", "finished", "--jobs", 1, "--memory", 2)
  t.equal({ one.reached, one.maps }, { true, { "meadow", "pond", "tower" } })
  t.equal(explore("platformer", 0, "--goal", "finished", "--jobs", 3), one)
  t.differs(explore("platformer", 0, "--goal", "pond", "--seed", 2).ticks,
    explore("platformer", 0, "--goal", "pond").ticks)
end)

t.case("coyote time adds its ticks to the slack of the hardest jump", function()
  local function jump(coyote)
    local jumps = explore(level(GAP), 0, "--goal", "won", "--slack", "--set", "speed=2.4",
      "--set", "coyote=" .. coyote).jumps
    t.equal({ #jumps, jumps[1].hardest }, { 1, true })
    return jumps[1]
  end
  local strict, kind = jump(0), jump(3)
  t.between(strict.slack_ms, 33, 84)
  t.near(kind.slack_ms - strict.slack_ms, 50, 1)
  t.truthy(kind.fails < strict.fails - 0.1)
end)

t.case("--plot shades less when the jump is weaker", function()
  local function shaded(jump)
    explore(level(GAP), 0, "--ticks", 30000, "--set", "jump=" .. jump, "--plot", "reach.png")
    local picture = t.image "reach.png"
    return picture:count("#a8d8f5", { 0, 0, picture.width, picture.height })
  end
  t.truthy(shaded(-3) < 0.8 * shaded(-8))
end)

t.case("sweep and fit find the weakest jump that climbs a step", function()
  level "#.......#\n#.......#\n#.....F.#\n#....####\n#.@..####\n#########\n" -- 40 px, which takes -6.6
  local rows = t.json { "sweep", "known.lua", "--vary", "jump=-8:-5:4", "--goal", "won", "--ticks", 50000,
    "--plot", "goal.png" }.rows
  t.equal({ rows[1].reached, rows[2].reached, rows[3].reached, rows[4].reached }, { 1, 1, 0, 0 })
  t.matches(t.ok { "sweep", "known.lua", "--vary", "jump=-8,-5", "--measure", "reach", "--ticks", 50000 }.stdout,
    "reached,things_reached,things,places,note\n%-8,,1,1,%d+,\n%-5,,0,1,%d+,")
  local fit = t.json { "fit", "known.lua", "--goal", "won", "--vary", "jump=-9.5:0", "--ticks", 50000, "--write" }
  t.equal(fit.reached, true)
  t.between(fit.values.jump, -7, -6.6)
  t.contains(t.read "known.lua", 'tunable("jump", ' .. fit.values.jump)
  t.contains(t.pipit { "fit", "known.lua", "--goal", "won", "--vary", "jump=-4:0", "--ticks", 20000,
    status = 1 }.stderr, "no way to the goal was found")
end)

t.case("a check can require a goal", function()
  level(GAP, 'check("it can be won", function(play) assert(play.reach "won") end)\n')
  t.contains(t.ok { "check", "known.lua", "--set", "speed=3" }.stdout, "ok      check   it can be won")
  t.contains(t.pipit { "check", "known.lua", "--set", "speed=1", status = 1 }.stderr, "no way to won was found")
  level(GAP, 'check("typo", function(play) play.reach "wom" end)\n')
  t.matches(t.pipit { "check", "known.lua", status = 1 }.stderr, "known.lua:%d+: .*did you mean 'won'")
end)

t.case("a game that cannot be explored is told what to declare", function()
  local function refusal(script, status, ...)
    return t.pipit { "explore", t.write("bare.lua", script), status = status, ... }.stderr
  end
  t.contains(refusal('body("box", { player = true })', 1), "declare an action")
  t.contains(refusal('body("box", {}); action("go", { "space" })', 1), "player = true")
  t.contains(refusal('extends "platformer"', 2, "--goal", "finishd"), "did you mean 'finished'")
  t.contains(refusal('extends "flappy"', 2, "--record", "way.rec"), "--goal")
  t.contains(refusal('extends "platformer"\ngame { place = function() return {} end }', 1), "bare.lua:2: place must")
  t.contains(t.pipit { "sweep", "platformer", "--vary", "jump=-9,-8", "--goal", "pond", "--runs", 5,
    status = 2 }.stderr, "--runs is for rounds")
end)

t.case("a game that fails whatever is pressed ends the search, and is not said to need a longer one", function()
  for _, fault in ipairs { 'state("on", {}); game { place = function() return {} end }',
    'state("on", { tick = function() error "at once" end })',
    'state("on", { tick = function() assert(game.tick < 3) end })' } do
    t.write("broken.lua", 'body("box", { player = true }); action("go", { "space" })\n' .. fault)
    local result = t.pipit { "explore", "broken.lua", status = 1 }
    t.matches(result.stdout, "every try ended in an error.*Problems:%s+broken.lua:2:")
    t.equal(result.stdout:find "longer search", nil)
  end
end)

t.case("a goal behind an error is not called out of reach, by fit or by a check", function()
  t.write("broken.lua", [[
tunable("g", 1, { min = 0, max = 5 }); body("box", { player = true }); action("go", { "space" })
state("on", {}); state("won", {}); game { place = function() error "no way on" end }
check("it cannot be won", function(play) assert(not play.reach "won") end)
]])
  t.contains(t.pipit { "fit", "broken.lua", "--vary", "g", "--goal", "won", status = 1 }.stderr, "2: no way on")
  t.contains(t.pipit { "check", "broken.lua", status = 1 }.stderr, "2: no way on")
end)

t.case("a game with no bodies is explored by its own places", function()
  t.write("lock.lua", [[
action("a", { "a" }); action("b", { "b" }); action("c", { "c" })
local CODE, right = "cabbacbcaabcabcc", 0
local function try(letter)
  return function()
    right = CODE:sub(right + 1, right + 1) == letter and right + 1 or 0
    if right == #CODE then go "open" end
  end
end
state("shut", { a = try "a", b = try "b", c = try "c" }); state("open", {})
game { place = function() return right end }
]])
  t.equal(explore("lock.lua", 0, "--goal", "open").reached, true)
end)

t.case("a terminal shows progress, and Ctrl+C keeps what was found", function()
  local result = t.interrupt("explore platformer --ticks 900000000 --plot kept.png", "exploring %[")
  t.equal(result.status, 1)
  t.matches(result.stdout, "was interrupted.*maps +meadow")
  t.truthy(t.exists "kept.png")
end)
