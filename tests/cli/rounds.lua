-- What the lab takes for a round, and what it measures of one.
local t = require "support"

--- A point every ten ticks, a break at 10, and an end at 30.
local function levels(handlers, more)
  return t.write("levels.lua", [[
game { title = "Levels" }
action("go", { "space" })
action("next", { "n" })
local ticks = 0
state("title", { go = function() reset(); go "playing" end })
state("playing", { round = true, tick = function()
  ticks = ticks + 1
  if ticks % 10 ~= 0 then return end
  game.score = game.score + 1
  if game.score == 10 then go "clear" elseif game.score == 30 then go "done" end
end })
state("clear", ]] .. handlers .. [[)
state("done", { go = "title" })
bot(function() end)
readout("double", function() return 2 * game.score end)
]] .. (more or ""))
end

local function analyze(game, ...)
  return (t.json { "analyze", game, "--runs", 8, ... })
end

t.case("a level clear does not end a round, however it leads on", function()
  for _, handlers in ipairs {
    '{ go = "playing" }', '{ next = "playing" }', '{ enter = function() after(2000, "playing") end }',
    '{ go = function() local score = game.score; reset(); game.score = score; go "playing" end }',
  } do
    local result = analyze(levels(handlers))
    t.equal({ result.median, result.wins, result.deaths, result.reliable }, { 30, 8, {}, true }, handlers)
    t.equal(result.hazard[31], 0)
  end
  t.contains(t.ok { "analyze", "levels.lua", "--runs", 8 }.stdout, "won      100.0%")
end)

t.case("a round ends when the score starts again, with or without reset", function()
  t.equal(analyze(levels '{ go = "title" }').median, 10)
  t.equal(analyze(levels '{ go = function() game.score = 0; go "playing" end }').median, 10)
  t.equal(analyze(levels "{}").median, 10)
end)

t.case("a declared goal says what a win is", function()
  local early = analyze(levels('{ go = "playing" }', 'game { goal = "clear" }'))
  t.equal({ early.median, early.wins }, { 10, 8 })
  local never = analyze(levels('{ go = "playing" }', "game { goal = function() return game.score > 30 end }"))
  t.equal({ never.median, never.wins, never.deaths }, { 30, 0, { ["the script"] = 8 } })
  t.contains(t.pipit { "analyze", levels("{}", 'game { goal = "dome" }'), status = 1 }.stderr,
    "levels.lua:16: goal: no state is named 'dome'; did you mean 'done'")
end)

t.case("dying as one scores is no win", function()
  t.write("cursed.lua", 'extends("flappy")\non("pass", function() if random() < 0.2 then go "game_over" end end)\n')
  t.equal(analyze("cursed.lua", "--runs", 100).wins, 0)
end)

t.case("a pause, and a stop between levels, leave Flappy's figures as reliable as they were", function()
  t.write("paused.lua", [[
extends("flappy")
local bird = body "bird"
action("pause", { "q" })
state("playing").pause = "paused"
state("paused", { enter = function() bird.frozen, pipes.moving = true, false; after(500, "playing") end })
on("scored", function() if game.score == 3 then go "paused" end end)
]])
  local paused, plain = analyze("paused.lua", "--runs", 200), analyze("flappy", "--runs", 200)
  t.equal(paused.reliable, true)
  t.near(paused.median, plain.median, 3)
end)

t.case("the time in play and any read-out can be measured", function()
  local game = levels '{ go = "playing" }'
  t.near(analyze(game, "--measure", "time").measure.median, 5, 0.04)
  t.equal(analyze(game, "--measure", "double", "--plot", "double.png").measure.median, 60)
  t.equal(analyze(game, "--measure", "wins").measure.mean, 1)
  t.contains(t.pipit { "analyze", game, "--measure", "duoble", status = 2 }.stderr, "did you mean 'double'")
  local rows = t.json { "sweep", "flappy", "--vary", "tick_rate=60,120", "--bot", "perfect", "--max-score", 5,
    "--runs", 3, "--measure", "time", "--plot", "time.png" }.rows
  t.near(rows[1].median / rows[2].median, 2, 0.01)
end)

t.case("a read-out is taken before a round that restarts at once is wiped", function()
  t.write("again.lua", [[
action("go", { "space" })
local box = body("box", { vx = 1, x = 0 })
state("playing", { round = true, tick = function() if box.x >= 50 then reset() end end })
bot(function() end)
readout("distance", function() return box.x end)
]])
  t.equal(analyze("again.lua", "--measure", "distance").measure.median, 50)
end)
