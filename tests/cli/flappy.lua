-- Flappy's rules, figure by figure.
local t = require "support"

local BIRD_X, HALF_HIT_BOX, PIPE_WIDTH = 120, 9, 78

--- The trace of a run with these lines as its input file.
local function fly(lines, ticks, ...)
  t.write("input.txt", table.concat(lines, "\n"))
  t.ok { "sim", "flappy", "--ticks", ticks, "--input", "input.txt", "--trace", "trace.jsonl", ... }
  return t.trace "trace.jsonl"
end

local function first_tick(trace, holds)
  for tick = 1, #trace do
    if holds(trace[tick], trace[tick - 1]) then return tick end
  end
end

--- Every pipe of a run, as it was when it was placed, with the score at the time and the pipe before it.
local function placed_pipes(trace)
  local placed = {}
  for tick = 1, #trace do
    local pipes, before = trace[tick].pipes, trace[tick - 1].pipes
    if pipes[#pipes].x > before[#before].x then
      placed[#placed + 1] = { pipe = pipes[#pipes], previous = pipes[#pipes - 1], score = trace[tick].score }
    end
  end
  return placed
end

t.case("the bird hovers until the first flap, and nothing scrolls", function()
  local trace = fly({}, 100)
  for tick = 0, 100 do
    t.equal(trace[tick].state, "ready")
    t.near(trace[tick].bodies.bird.y, 302.4 + 8 * math.sin(tick * 1000 / 60 / 300))
    t.equal(trace[tick].pipes[1].x, 600)
  end
end)

t.case("a flap rises 64.98 in 18 ticks, and the fall stops gaining at 11", function()
  local trace = fly({ "1 flap" }, 60)
  t.equal(trace[1].state, "playing")
  t.near(trace[1].bodies.bird.y, 295.22)
  t.near(trace[1].bodies.bird.vy, -7.18)
  t.near(trace[1].pipes[1].x, 597.8)
  t.near(trace[18].bodies.bird.y, 302.4 - 64.98)
  t.truthy(trace[19].bodies.bird.y > trace[18].bodies.bird.y)
  t.equal(trace[60].bodies.bird.vy, 11)
end)

t.case("a press within the cooldown is dropped", function()
  local trace = fly({ "1 flap", "6 flap", "7 flap" }, 8)
  t.near(trace[6].bodies.bird.vy, -7.6 + 6 * 0.42)
  t.near(trace[7].bodies.bird.vy, -7.18)
end)

t.case("two presses in one tick are one flap, and in add mode a flap adds", function()
  local trace = fly({ "1 flap", "1 flap", "2 flap down", "2 flap up" }, 2, "--set", "flap_mode=add",
    "--set", "cooldown_ms=0")
  t.near(trace[1].bodies.bird.vy, -7.18)
  t.near(trace[2].bodies.bird.vy, 2 * -7.18)
end)

t.case("holding repeats the flap only with hold_to_flap", function()
  t.near(fly({ "1 flap down" }, 13)[13].bodies.bird.vy, -7.6 + 13 * 0.42)
  local trace = fly({ "1 flap down" }, 13, "--set", "hold_to_flap=true")
  t.near(trace[12].bodies.bird.vy, -7.6 + 6 * 0.42)
  t.near(trace[13].bodies.bird.vy, -7.18)
end)

t.case("the floor ends the round, and half a second later a flap resets it", function()
  local died = first_tick(fly({ "1 flap" }, 100), function(now) return now.state == "game_over" end)
  local trace = fly({ "1 flap", died + 29 .. " flap", died + 30 .. " flap", died + 31 .. " flap" }, died + 31)
  t.truthy(trace[died - 1].bodies.bird.y <= 708 and trace[died - 1].bodies.bird.y + 11 > 708)
  t.equal(trace[died + 29].state, "game_over")
  t.equal(trace[died + 29].bodies.bird.y, 708)
  t.equal(trace[died + 29].pipes, trace[died].pipes)
  t.equal(trace[died + 30].state, "ready")
  t.equal(trace[died + 30].pipes[1].x, 600)
  t.near(trace[died + 31].bodies.bird.vy, -7.18)
end)

t.case("no pipe can be flown over, and no speed passes through one", function()
  for _, speed in ipairs { 2.2, 500, 1e6 } do
    local trace = fly({ "1 flap" }, 250, "--set", "gravity=0", "--set", "jump=-2000", "--set", "speed_start=" .. speed)
    t.equal({ trace[250].state, trace[250].score }, { "game_over", 0 }, speed)
  end
end)

t.case("a pipe scores once, when the hit box has cleared it", function()
  local trace = fly({ "1 flap" }, 300, "--set", "invincible=true")
  local scored = first_tick(trace, function(now) return now.score > 0 end)
  t.equal(scored, first_tick(trace, function(now) return now.pipes[1].x + PIPE_WIDTH <= BIRD_X - HALF_HIT_BOX end))
  t.equal({ trace[300].score, trace[300].state, trace[300].bodies.bird.y }, { 1, "playing", 708 })
end)

t.case("edges that only touch do not collide", function()
  t.write("level.lua", [[
    extends("flappy", { gravity = 0, jump = 0, gap_start = 100, speed_start = 2, ramp_score = 1e9 })
    local below = tunable("below", 0)
    body("bird", { y = 300 })
    function pipes.place(pipe) pipe.gap_y = 300 + 9 - 50 - below end
  ]])
  t.write("input.txt", "1 flap")
  local function run(...) return t.json { "sim", "level.lua", "--ticks", 320, "--input", "input.txt", ... } end
  t.equal(run().score, 1)
  t.equal(run("--set", "below=0.001").state, "game_over")
end)

t.case("the pool follows the curve, and no pipe appears in view", function()
  local trace = fly({ "1 flap" }, 4000, "--set", "invincible=true", "--seed", 7)
  t.truthy(trace[4000].score > 35)
  for _, placed in ipairs(placed_pipes(trace)) do
    local share, pipe = math.min(placed.score / 30, 1), placed.pipe
    t.near(pipe.gap, 190 - 50 * share)
    t.near(pipe.x - placed.previous.x, 250 - 40 * share, 1e-6)
    t.between(pipe.gap_y, 0.6 * pipe.gap, 720 - 0.6 * pipe.gap)
    t.truthy(pipe.x >= 480)
  end
  for tick = 1, 4000, 37 do t.equal(#trace[tick].pipes, 4) end
  t.near(trace[3990].pipes[4].x - trace[3991].pipes[4].x, 3.4, 1e-6)
end)

t.case("close spacing grows the pool", function()
  local trace = fly({ "1 flap" }, 900, "--set", "invincible=true", "--set", "spacing_start=90",
    "--set", "spacing_end=90")
  t.truthy(#trace[900].pipes > 4)
  for _, placed in ipairs(placed_pipes(trace)) do t.truthy(placed.pipe.x >= 480) end
end)

t.case("a fair course keeps within reach and still swings widely", function()
  local function steepest_climb(fair)
    local steepest = 0
    local trace = fly({ "1 flap" }, 9000, "--set", "invincible=true", "--start-score", 30, "--set", "fair=" .. fair)
    for _, placed in ipairs(placed_pipes(trace)) do
      steepest = math.max(steepest, placed.previous.gap_y - placed.pipe.gap_y)
    end
    return steepest
  end
  t.between(steepest_climb "true", 0.5 * 337, 0.6 * 337)
  t.between(steepest_climb "false", 400, 552)
end)

t.case("an edit changes a placed pipe's gap and width, but not its centre or its x in view", function()
  local trace = fly({ "1 flap", "150 set gap_start=100", "150 set spacing_start=300" }, 150, "--set", "invincible=true")
  local before, after = trace[149].pipes, trace[150].pipes
  for i = 1, 4 do t.equal({ after[i].gap, after[i].gap_y }, { 100, before[i].gap_y }) end
  t.near(after[1].x, before[1].x - 2.2)
  t.near(after[3].x - after[2].x, 300)
end)

t.case("the seed decides the course", function()
  local function course(seed) return fly({}, 0, "--seed", seed)[0].pipes end
  t.equal(course(5), course(5))
  t.differs(course(5), course(6))
end)

t.case("every preset loads and changes the flight", function()
  local usual = fly({ "1 flap" }, 10)[10]
  for _, preset in ipairs { "floaty", "heavy", "moon", "hard" } do
    t.differs(fly({ "1 flap" }, 10, "--preset", preset)[10], usual, preset)
  end
  t.near(fly({ "1 flap" }, 1, "--preset", "moon", "--set", "jump=-5")[1].bodies.bird.vy, -5 + 0.07)
end)
