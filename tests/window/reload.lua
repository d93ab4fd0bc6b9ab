-- Editing a game while it is being played in the real window.
local t = require "support"

local function open_flappy(...)
  t.write("game.lua", t.read(t.root .. "/scripts/flappy.lua"))
  return t.window { "game.lua", "--trace", "live.jsonl", ... }
end

local function latest()
  local last = t.exists "live.jsonl" and t.read "live.jsonl":match "([^\n]+)\n[^\n]*$"
  return last and t.decode(last) or { tick = -1 }
end

local function wait_ticks(window, count)
  local goal = latest().tick + count
  window:wait_for(count .. " more ticks", function() return latest().tick >= goal end)
end

local function wait_for_state(window, state)
  window:wait_for(state, function() return latest().state == state end)
end

--- The tick at which the game has come to rest. A reload shows that frames still go by.
local function resting_tick(window)
  local function reloads() return select(2, window:stderr():gsub("the script is the same", "")) end
  local function let_frames_pass()
    local before = reloads()
    window:key "F5"
    window:wait_for("a reload", function() return reloads() > before end)
    return latest().tick
  end
  let_frames_pass()
  local tick = let_frames_pass()
  window:screenshot()
  t.equal(let_frames_pass(), tick, "the game should be standing still")
  return tick
end

t.case("F5 carries the same round on under the new gravity, as its recording shows", function()
  -- The bird climbs for as long as the test takes, and the pipes never arrive.
  local window = open_flappy("--no-watch", "--record", "run.json", "--set", "jump=-5000", "--set", "speed_start=0.01")
  window:key "space"
  wait_for_state(window, "playing")
  t.edit("game.lua", '"gravity", 0.42', '"gravity", 0.6')
  wait_ticks(window, 15)
  t.lacks(window:stderr(), "gravity")
  window:key "F5"
  window:wait_for_stderr "gravity 0.42 → 0.6"
  wait_ticks(window, 5)
  t.equal(window:quit().status, 0)

  t.write("game.lua", "error 'the recording has its own copy'")
  t.ok { "replay", "run.json", "--verify", "--trace", "replayed.jsonl" }
  local trace, gravities = t.trace "replayed.jsonl", {}
  t.equal(trace, t.trace "live.jsonl")
  for tick = 2, #trace do
    local was, is = trace[tick - 1], trace[tick]
    if was.state ~= "ready" then
      t.equal(is.state, "playing")
      t.near(is.bodies.bird.y, was.bodies.bird.y + is.bodies.bird.vy, 1e-6)
      t.equal(is.pipes[1].gap_y, was.pipes[1].gap_y)
      local gravity = ("%.2f"):format(is.bodies.bird.vy - was.bodies.bird.vy)
      gravities[#gravities + 1] = gravity ~= gravities[#gravities] and gravity or nil
    end
  end
  t.equal(gravities, { "0.42", "0.60" })
end)

t.case("saving reloads, whether an editor writes in place or renames, and in any file of the chain", function()
  t.write("parts.lua", "return 1")
  t.write("base.lua", "game {}\ntunable('size', require 'parts')\ntunable('speed', 1)")
  t.write("game.lua", "extends('base', { speed = 2 })")
  local window = t.window { "game.lua" }
  t.write("parts.lua", "return 5")
  window:wait_for_stderr "size 1 → 5"
  os.rename(t.write("draft", "extends('base', { speed = 3 })"), "game.lua")
  window:wait_for_stderr "speed 2 → 3"
  t.edit("base.lua", "require 'parts'", "require 'later'")
  window:wait_for_stderr "base.lua:2: no module is named 'later'"
  t.write("later.lua", "return 7")
  window:wait_for_stderr "size 5 → 7"
end)

t.case("no kind of bad save ends the game, and the next good one carries on", function()
  local good = "game {}\nlocal n = 0\non('tick', function() n = n + 1 game.score = n end)\n"
  t.write("game.lua", good)
  local window = t.window { "game.lua", "--trace", "live.jsonl" }
  local plain = window:screenshot()
  for _, bad in ipairs {
    { good .. "local = 1", "game.lua:4: <name> expected" },
    { good .. "on('tick', function() error 'oops' end)", "game.lua:4: oops" },
    { good .. "\non('tick', function() while true do end end)", "game.lua:5: stopped at the time limit" },
    { "game {}\n", "half written" },
  } do
    t.write("game.lua", bad[1])
    window:wait_for_stderr(bad[2])
    window:wait_for("the message on screen", function() return window:screenshot():changed(plain) > 0 end)
    t.write("game.lua", good .. "tunable('saved', " .. #bad[2] .. ")")
    wait_ticks(window, 20)
  end
  window:quit()
  for tick, entry in ipairs(t.trace "live.jsonl") do t.equal(entry.score, tick) end
end)

t.case("switching to the editor pauses the round, reloads still apply, and a press resumes", function()
  local window = open_flappy("--set", "invincible=true")
  window:key "space"
  wait_for_state(window, "playing")
  wait_ticks(window, 10)
  window:blur()
  t.edit("game.lua", '"jump", -7.6', '"jump", -9')
  window:wait_for_stderr "jump -7.6 → -9"
  window:focus()
  local tick = resting_tick(window)
  window:key "space"
  wait_ticks(window, 1)
  t.near(t.trace("live.jsonl")[tick + 1].bodies.bird.vy, -9 + 0.42)
end)

t.case("a window and a headless run reach the same hash", function()
  t.write("input.txt", "5 flap\n40 flap\n50 set gravity=0.3\n80 flap")
  local window = open_flappy("--seed", 9, "--input", "input.txt", "--record", "run.json")
  wait_ticks(window, 100)
  window:quit()
  local replayed = t.json { "replay", "run.json", "--verify" }
  local headless = t.json { "sim", "flappy", "--seed", 9, "--input", "input.txt", "--ticks", replayed.ticks }
  t.equal(headless.hash, replayed.hash)
end)

t.case("P, the comma and the full stop pause and step, and resuming from the past drops the future", function()
  local window = open_flappy("--record", "run.json")
  wait_ticks(window, 30)
  window:key "p"
  local tick = resting_tick(window)
  window:key("period", "period")
  t.equal(resting_tick(window), tick + 2)
  window:key("comma", "comma", "comma", "space", "period")
  window:key("comma", "comma", "p")
  wait_ticks(window, 10)
  window:quit()
  t.equal(t.json({ "replay", "run.json", "--verify" }).state, "ready")
end)

t.case("L plays the last attempt again and again, under the values of the moment", function()
  local window = open_flappy()
  window:key "space"
  wait_for_state(window, "game_over")
  window:key "l"
  t.edit("game.lua", '"jump", -7.6', '"jump", -3')
  window:wait_for("two passes with the new jump", function()
    return select(2, t.read("live.jsonl"):gsub('"vy":%-2%.58', "")) >= 2
  end)
end)
