-- What `sim` gives out: its result, --trace and --screenshot.
local t = require "support"

local COINS = [[
body("hero", { x = 0.1, y = 0, vx = 0.2 })
local coin = kind("coin", { y = 5 })
state("=a,b", { tick = function()
  if game.tick >= 2 then spawn(coin, { x = game.tick }) end
end })
]]

local function flap(...) return { "sim", "flappy", "--input", t.write("input.txt", "1 flap"), ... } end

t.case("the result is the same in words and as JSON", function()
  local result = t.json(flap("--ticks", 10))
  t.matches(result.hash, "^" .. ("%x"):rep(16) .. "$")
  t.equal(result, { ticks = 10, state = "playing", score = 0, seed = 1, hash = result.hash })
  t.equal(t.ok(flap("--ticks", 10)).stdout, "10 ticks: playing, score 0, hash " .. result.hash .. "\n")
  t.equal(t.json(flap("--ticks", 0)).state, "ready")
end)

t.case("tracing, recording and drawing leave the run as it was", function()
  local watched = flap("--ticks", 90, "--trace", "trace.csv", "--record", "run.json", "--screenshot", "last.png")
  t.equal(t.json(watched), t.json(flap("--ticks", 90)))
  local picture = t.image "last.png"
  t.equal({ picture.width, picture.height }, { 480, 720 })
end)

t.case("a trace has tick 0 and every tick after it", function()
  t.ok(flap("--ticks", 3, "--trace", "trace.jsonl"))
  local trace = t.trace "trace.jsonl"
  t.equal({ #trace, trace[0].state, trace[1].state }, { 3, "ready", "playing" })
  t.equal(trace[1].bodies, { bird = { x = 120, y = 302.4 + (-7.6 + 0.42), vx = 0, vy = -7.6 + 0.42 } })
  t.equal({ #trace[1].pipes, trace[1].pipes[1].x, trace[1].pipes[1].gap }, { 4, 600 - 2.2, 190 })
end)

t.case("a trace on stdout has nothing mixed into it", function()
  t.ok(flap("--ticks", 3, "--trace", "trace.jsonl"))
  t.equal(t.ok(flap("--ticks", 3, "--trace", "-")).stdout, t.read "trace.jsonl")
end)

t.case("spawned bodies have names of their own, and numbers keep every digit", function()
  t.ok { "sim", t.write("coins.lua", COINS), "--ticks", 3, "--trace", "trace.jsonl" }
  local bodies = t.trace("trace.jsonl")[3].bodies
  t.equal({ bodies.hero.x, bodies["coin#2"].x, bodies["coin#3"].x }, { 0.1 + 0.2 + 0.2 + 0.2, 2, 3 })
end)

t.case("a CSV has the same numbers as columns", function()
  t.ok(flap("--ticks", 2, "--trace", "trace.CSV"))
  t.ok(flap("--ticks", 2, "--trace", "trace.jsonl"))
  local header, last = t.matches(t.read "trace.CSV", "^(.-)\n.-\n.-\n(.-)\n$")
  local row, next_cell = {}, last:gmatch "[^,]+"
  for name in header:gmatch "[^,]+" do row[name] = next_cell() end
  local expected = t.trace("trace.jsonl")[2]
  t.equal({ row.tick, row.state, tonumber(row["bird.y"]), tonumber(row["pipes[4].gap_y"]) },
          { "2", "playing", expected.bodies.bird.y, expected.pipes[4].gap_y })
end)

t.case("a CSV has columns for bodies that come late, and its text stays text", function()
  t.ok { "sim", t.write("coins.lua", COINS), "--ticks", 2, "--trace", "trace.csv" }
  t.equal(t.read "trace.csv", [[
tick,state,score,hero.x,hero.y,hero.vx,hero.vy,coin[1].x,coin[1].y,coin[1].vx,coin[1].vy
0,"'=a,b",0,0.1,0,0.2,0,,,,
1,"'=a,b",0,0.30000000000000004,0,0.2,0,,,,
2,"'=a,b",0,0.5,0,0.2,0,2,5,0,0
]])
end)

t.case("an interrupted run keeps its trace and recording", function()
  local job = t.start { t.executable, "sim", "flappy", "--ticks", 1e12, "--trace", "t.jsonl", "--record", "run.json" }
  t.wait_for("some ticks", function() return t.exists "t.jsonl" and t.run { "test", "-s", "t.jsonl" }.status == 0 end)
  local result = job:stop()
  t.equal(result.status, 1)
  local ticks = tonumber(t.matches(result.stderr, "interrupted after tick (%d+)"))
  t.equal(t.decode(t.run { "tail", "-n", 1, "t.jsonl" }.stdout).tick, ticks)
  t.equal(t.json { "replay", "run.json", "--verify" }.ticks, ticks)
end)
