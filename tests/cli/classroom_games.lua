-- The rules of the ball, the platformer and volley.
local t = require "support"
local play = require "support.play"

t.case("the ball moves first, bounces on ticks 47, 75 and 91, and comes to a full stop", function()
  local trace, bounces = play.trace("ball", 300), {}
  local x, y, vx, vy = 50, 250, 2, -20
  for tick = 1, 120 do
    x, y, vy = x + vx, y + vy, vy + 0.98
    if y > 350 then y, vx, vy, bounces[#bounces + 1] = 350, vx * 0.8, vy * -0.5, tick end
    local ball = trace[tick].bodies.ball
    t.equal({ ball.x, ball.y, ball.vx, ball.vy }, { x, y, vx, vy }, "tick " .. tick)
  end
  t.equal({ table.unpack(bounces, 1, 3) }, { 47, 75, 91 })
  t.equal(trace[200].bodies.ball, { x = trace[300].bodies.ball.x, y = 350, vx = 0, vy = 0 })
end)

t.case("the ball comes to rest whatever its step, gravity and bounce", function()
  for _, step in ipairs { "position_first", "speed_first", "exact" } do
    for _, values in ipairs { { 0.1, 0.3 }, { 3, 0.9 }, { 0.98, 0 }, { 1.96, 0.7 } } do
      local ball = play.trace("ball", 1500, "", "--set", "step=" .. step, "--set", "gravity=" .. values[1],
        "--set", "bounce=" .. values[2])[1500].bodies.ball
      t.equal({ ball.y, ball.vx, ball.vy }, { 350, 0, 0 }, step .. " " .. values[1])
    end
  end
end)

local function hero_at(input, ticks, ...)
  local path = {}
  for tick, entry in pairs(play.trace("platformer", ticks, input, ...)) do path[tick] = entry.bodies.hero end
  return path
end

local function highest(path)
  local top = math.huge
  for _, hero in ipairs(path) do top = math.min(top, hero.y) end
  return top
end

t.case("the hero stands still, and jumps 214.2 only from the ground", function()
  t.equal(hero_at("", 9)[9], { x = 50, y = 250, vx = 0, vy = 0 })
  local path = hero_at("1 jump\n10 jump\n30 jump\n", 60)
  t.near(path[1].y, 230)
  t.near(path[1].vy, -19.02)
  t.near(250 - highest(path), 214.2)
  t.equal(path[60], { x = 50, y = 250, vx = 0, vy = 0 })
end)

t.case("letting go of one way goes on in the other", function()
  local path = hero_at("1 right down\n11 left down\n16 left up\n21 left down\n22 right up\n26 left up\n", 30)
  t.equal({ path[10].x, path[15].x, path[20].x, path[25].x, path[30].x }, { 70, 60, 70, 60, 60 })
end)

t.case("the brick stops a head, carries feet, blocks a side, and is fallen off", function()
  local under = "1 right down\n81 right up\n90 jump\n"
  t.equal(highest(hero_at(under, 130)), 180)
  t.equal(highest(hero_at(under, 130, "--set", "jump=-1e9")), 180)
  local path = hero_at("1 right down\n55 jump\n81 right up\n120 right down\n", 160)
  t.equal(path[119], { x = 210, y = 140, vx = 0, vy = 0 })
  t.equal({ path[127].y, path[160].y }, { 140, 250 })
  t.between(path[131].y, 140.5, 150)
  path = hero_at("1 right down\n67 jump\n", 74)
  t.equal({ path[73].x, path[74].x }, { 192.5, 194.5 })
end)

t.case("each kind of feel does what it says, and is off by default", function()
  local LATE, EARLY = "1 right down\n55 jump\n81 right up\n120 right down\n132 jump\n", "1 jump\n40 jump\n"
  for _, case in ipairs {
    { "acceleration=0.5", "1 right down\n", 2, "vx", 2, 1 },
    { "braking=0.5", "1 right down\n5 right up\n", 5, "vx", 0, 1.5 },
    { "air_control=0", "1 jump\n2 right down\n", 9, "vx", 2, 0 },
    { "coyote_ms=100", LATE, 132, "vy", 4.9, -19.02 },
    { "buffer_ms=100", EARLY, 43, "vy", 0, -19.02 },
    { "jump_cut=0.5", "1 jump down\n2 jump up\n", 2, "vy", -18.04, -8.53 },
    { "fall_gravity=2", "1 jump\n", 22, "vy", 1.56, 2.54 },
    { "double_jump=true", "1 jump\n5 jump\n6 jump\n", 6, "vy", -14.12, -18.04 },
  } do
    local setting, input, tick, field, usual, changed = table.unpack(case)
    t.near(hero_at(input, tick)[tick][field], usual, 1e-9, "without " .. setting)
    t.near(hero_at(input, tick, "--set", setting)[tick][field], changed, 1e-9, setting)
  end
end)

t.case("the sign leads to the pond, whose water puts the hero back", function()
  local path = hero_at("1 right down\n", 330)
  t.equal(path[170].y, 310)
  local fell = 170
  while path[fell + 1].x >= path[fell].x do fell = fell + 1 end
  t.between(path[fell].y, 340, 400)
  t.equal(path[fell + 1].y, 310)
end)

t.case("a jump over the first sign leads to the pond too", function()
  local path = hero_at("1 right down\n140 jump\n", 165)
  t.truthy(path[150].y < 150, "it is high in the air")
  t.truthy(path[165].x < 100, "it has begun the next level")
end)

t.case("random presses never put the hero in a tile, in any level or preset", function()
  t.write("watched.lua", [[
    extends "platformer"
    local hero = body "hero"
    on("tick", function()
      for _, corner in ipairs { { -1, -1 }, { 1, -1 }, { -1, 1 }, { 1, 1 } } do
        local tile = map():tile(hero.x + corner[1] * 7.499, hero.y + corner[2] * 9.999)
        assert(hero.y < 400 and not (tile or "."):find '[#"%%]', "the hero is in a tile")
      end
    end)
  ]])
  math.randomseed(6)
  for _, level in ipairs { "pond", "tower" } do
    for _, preset in ipairs { "forgiving", "snappy", "icy", "floaty", "acrobat" } do
      local lines = {}
      for i = 1, 500 do
        lines[i] = ("%d %s %s\n"):format(8 * i, ({ "left", "right", "right", "jump" })[math.random(4)],
          math.random(2) == 1 and "down" or "up")
      end
      t.ok { "sim", "watched.lua", "--set", "start_in=" .. level, "--preset", preset, "--ticks", 4000, "--input",
        t.write("input.txt", table.concat(lines)) }
    end
  end
end)

t.case("every level can be finished by hopping about", function()
  t.write("hopping.lua", [[
    extends "platformer"
    local way = 1
    on("tick", function()
      if random(40) == 1 then way = (random(4) > 1) == (bodies("sign")[1].x > body "hero".x) and 1 or -1 end
    end)
    bot(function() return { left = way < 0, right = way > 0 },
      game.state == "playing" and game.tick % 23 == 0 and "jump" end)
  ]])
  t.equal(t.json { "sim", "hopping.lua", "--bot", "perfect", "--ticks", 40000 }.state, "finished")
end)

t.case("the computer finishes a match of volley, with rallies", function()
  t.write("counted.lua", [[
    extends("volley", { players = 0 })
    local crossings, side = 0, -1
    on("tick", function()
      if (body "ball".x - 320) * side < 0 then crossings, side = crossings + 1, -side end
    end)
    on("enter", function()
      if game.state == "over" then print(body "blue".points, body "orange".points, crossings) end
    end)
  ]])
  for seed = 1, 5 do
    local result, run = t.json { "sim", "counted.lua", "--ticks", 30000, "--seed", seed }
    local blue, orange, crossings = t.matches(run.stderr, "^(%d+)%s(%d+)%s(%d+)")
    t.equal({ result.state, math.max(tonumber(blue), tonumber(orange)) }, { "over", 7 })
    t.between(crossings / (blue + orange), 2, 20, "crossings to a point")
  end
end)

t.case("two people each move their own frog, and the computer beats one who stands still", function()
  local trace = play.trace("volley", 50, "1 right\n2 jump\n10 right down\n10 left2 down\n45 jump2\n")[50].bodies
  t.truthy(trace.blue.x > 200 and trace.orange.x < 440 and trace.orange.y < trace.blue.y)
  local result = t.json { "sim", "volley", "--ticks", 20000, "--input", t.write("input.txt", "1 jump\n") }
  t.equal(result.state, "over")
  t.between(result.score, 0, 4)
end)
