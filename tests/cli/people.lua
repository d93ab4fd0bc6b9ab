-- `pipit analyze` on a folder of recordings.
local t = require "support"
local level = require "support.levels"

local function record(file, game, ticks, ...)
  t.write("class/notes.txt", "not a recording\n")
  t.ok { "sim", game, "--ticks", ticks, "--record", "class/" .. file, ... }
end

t.case("the timing error of those who played is found again", function()
  for seed = 1, 3 do record(seed .. ".rec", "flappy", 12000, "--bot-error", 75, "--bot", "novice", "--seed", seed) end
  local result = t.json { "analyze", "class", "--plot", "class.png" }
  local bots = t.json { "analyze", "flappy", "--bot-error", 75, "--runs", 500 }
  t.equal({ result.recordings, result.not_verified, #result.died_at }, { 3, 0, result.runs })
  t.between(bots.mean, result.mean_ci[1], result.mean_ci[2])
  t.near(result.bot_error, 75, 12)
  t.contains(t.ok { "analyze", "class" }.stdout, "a bot with --bot-error")
end)

local function play_gap()
  level "#..............#\n#..............#\n#..............#\n#..............#\n#.@..........F.#\n######....######\n"
  t.write("falls.txt", "1 right down\n")
  t.write("wins.txt", "1 right down\n22 jump\n")
  t.edit("known.lua", 'tunable("speed", 2)', 'tunable("speed", 3); game { goal = "won" }')
  record("a.rec", "known.lua", 200, "--input", "falls.txt")
  record("b.rec", "known.lua", 200, "--input", "falls.txt")
  record("c.rec", "known.lua", 200, "--input", "wins.txt")
end

t.case("it says who won, and where the others died", function()
  play_gap()
  local result = t.json { "analyze", "class", "--measure", "time", "--plot", "class.png" }
  t.equal({ result.runs, result.wins, #result.died_at, result.died_at[1].file }, { 3, 1, 2, "a.rec" })
  t.truthy(result.died_at[1].y > 400)
  t.between(result.measure.median, 0.9, 1.3)
  t.matches(t.ok { "analyze", "class" }.stdout, "died at  2 near %d+, %d+ in level")
end)

t.case("of thousands of deaths, the spots are counted exactly, and the worst comes first", function()
  t.write("pits.lua", [[
game {}
local hero, PITS = body("hero", { y = 50, player = true }), { 300, 300, 300, 100, 100, 500 }
state("playing", { round = true, tick = function() hero.x = PITS[math.random(#PITS)]; go "dead" end })
state("dead", { tick = function() reset(); go "playing" end })
]])
  record("long.rec", "pits.lua", 6000)
  local deaths = { [100] = 0, [300] = 0, [500] = 0 }
  for _, death in ipairs(t.json { "analyze", "class" }.died_at) do deaths[death.x] = deaths[death.x] + 1 end
  t.truthy(deaths[500] > 400)
  t.matches(t.ok { "analyze", "class" }.stdout, ("died at  %d near 300, 50\n +%d near 100, 50\n +%d near 500, 50\n")
    :format(deaths[300], deaths[100], deaths[500]))
end)

t.case("rounds that are unfinished, changed or forged are left out, and said to be", function()
  play_gap()
  record("idle.rec", "known.lua", 50)
  record("easy.rec", "known.lua", 200, "--input", "falls.txt", "--set", "jump=-9")
  t.write("cheats.txt", "1 right down\n10 set jump=-9\n")
  record("cheat.rec", "known.lua", 200, "--input", "cheats.txt")
  t.write("class/forged.rec", (t.read "class/a.rec":gsub('"right"', '"left"')))
  t.write("class/cut.rec", t.read "class/a.rec":sub(1, 200))
  local said = t.pipit { "analyze", "class", "--json", status = 1 }
  local result = t.decode(said.stdout)
  t.equal({ result.runs, result.unfinished, result.other_values, result.not_verified }, { 3, 2, 1, 2 })
  t.contains(said.stderr, "forged.rec")
  t.contains(said.stderr, "cut.rec")
  t.contains(t.pipit { "analyze", "class", "--bot", "novice", status = 2 }.stderr, "not for a folder")
  t.pipit { "analyze", "class", "--plot", "class/b.rec", status = 2 }
end)
