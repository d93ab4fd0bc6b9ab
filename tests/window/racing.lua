-- Ghosts and rivals, in the real window.
local t = require "support"

-- A round needs one press, and ends by itself with a score of `goal`.
local DASH = [[
game { size = { 400, 300 }, background = "#000" }
local speed, goal = tunable("speed", 4), tunable("goal", 1)
preset("slow", { speed = 1 })
action("go", { "space" })
local runner = body("runner", { x = 20, y = 150, size = 20, color = "#f00", player = true, right_wall = 380 })
pipes { first_x = 9000, curve = function() return { gap = 50, speed = 0, spacing = 99 } end }
state("waiting", { go = "running" })
state("running", { round = true, enter = function() runner.vx = speed end, hit = "done" })
state("done", { enter = function() print "done" end, go = function() reset() go "waiting" end })
on("tick", function() if runner.x > 100 then game.score = goal end end)
]]

local function dash(...)
  t.write("dash.lua", DASH)
  return t.window { "dash.lua", ... }
end

--- Whether a see-through runner stands at x.
local function has_ghost_at(window, x)
  local red, green = window:screenshot():rgb(x, 150)
  return red > 60 and red < 200 and green < 30
end

local function course_of(path)
  local trace = t.trace(path)
  return trace[#trace].pipes
end

t.case("the best run is kept as a ghost, and raced on its own course", function()
  local window = dash("--seed", 5, "--trace", "first.jsonl")
  window:key "space"
  window:wait_for("the ghost's file", function()
    return t.exists "data/pipit/ghosts" and #t.list "data/pipit/ghosts" == 1
  end)
  window:quit()
  local ghost = t.decode(t.read("data/pipit/ghosts/" .. t.list "data/pipit/ghosts"[1]))
  t.equal({ ghost.version, ghost.score, ghost.points[1], ghost.points[#ghost.points - 1] }, { 1, 1, 24, 380 })

  window = dash("--seed", 6, "--ghost", "best", "--trace", "second.jsonl")
  window:key "space"
  window:wait_for_stderr "done"
  window:quit()
  t.equal(course_of "second.jsonl", course_of "first.jsonl")
end)

t.case("a recording's ghost runs ahead of a slower player", function()
  t.write("input.txt", "10 go")
  t.ok { "sim", t.write("dash.lua", DASH), "--ticks", 200, "--input", "input.txt", "--record", "run.json" }
  local window = dash("--ghost", "run.json", "--set", "speed=0.01")
  t.equal(has_ghost_at(window, 380), false)
  window:key "space"
  window:wait_for("the ghost at the wall", function() return has_ghost_at(window, 380) end)
end)

t.case("a ghost file of version 1 opens, and a newer one is refused", function()
  local window = dash()
  window:key "space"
  window:wait_for("the ghost's file", function()
    return t.exists "data/pipit/ghosts" and #t.list "data/pipit/ghosts" == 1
  end)
  window:quit()
  local path = "data/pipit/ghosts/" .. t.list "data/pipit/ghosts"[1]
  t.write(path, t.read(t.root .. "/tests/samples/ghost-1.json"))
  window = dash("--ghost", "best")
  window:key "space"
  window:wait_for("the ghost where the sample ends", function() return has_ghost_at(window, 60) end)
  window:quit()
  t.edit(path, '"version":1', '"version":2')
  local refused = t.pipit { "dash.lua", "--ghost", "best", env = { DISPLAY = window.display }, status = 1 }
  t.contains(refused.stderr, "newer Pipit")
end)

t.case("a rival takes the same press under its own values", function()
  local window = dash("--compare", "default", "--set", "speed=0.01")
  window:key "space"
  window:wait_for("the rival at the wall", function() return has_ghost_at(window, 380) end)
  t.lacks(window:stderr(), "done")
end)
