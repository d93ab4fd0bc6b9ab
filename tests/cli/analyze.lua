local t = require "support"

local function analyze(...)
  return (t.json { "analyze", "flappy", "--runs", 400, ... })
end

--- Each result must be clearly harder than the one before.
local function falling(...)
  local results = { ... }
  for i = 2, #results do t.truthy(results[i].mean_ci[2] < results[i - 1].mean_ci[1], "step " .. i) end
end

t.case("the levels are in order", function()
  falling(analyze("--bot", "expert"), analyze("--bot", "average"), analyze("--bot", "novice"))
end)

t.case("a narrower gap is harder", function()
  local function with_gap(gap) return analyze("--set", "gap_start=" .. gap, "--set", "gap_end=" .. gap) end
  falling(with_gap(190), with_gap(160), with_gap(130))
end)

t.case("a larger error, a slower reaction and a slower hand are harder", function()
  t.equal(analyze("--bot-error", 0, "--runs", 20).capped, 20)
  local function with_error(ms) return analyze("--bot-error", ms, "--runs", 100) end
  falling(with_error(10), with_error(20), with_error(40), with_error(80))
  falling(analyze("--bot-reaction", 290), analyze("--bot-reaction", 2300))
  falling(analyze("--bot-recovery", 130), analyze("--bot-recovery", 450))
end)

t.case("with no ramp, the chance of dying is the same at every pipe after the first few", function()
  local flat = analyze("--runs", 4000, "--max-score", 16, "--set", "gap_start=170", "--set", "gap_end=170",
    "--set", "speed_end=2.2", "--set", "spacing_end=250")
  local overall = 1 - (flat.survival[17] / flat.survival[4]) ^ (1 / 13)
  t.between(overall, 0.02, 0.2)
  for item = 4, 16 do
    local spread = math.sqrt(overall * (1 - overall) / (flat.survival[item] * flat.runs))
    t.near(flat.hazard[item], overall, 3.5 * spread, "at a score of " .. item - 1)
  end
  local ramped = analyze("--runs", 2000)
  t.truthy(ramped.hazard[21] > 2 * ramped.hazard[4])
end)

t.case("the figures agree with each other", function()
  local result = analyze()
  local mean, median, deaths = 0, 0, 0
  t.equal(result.survival[1], 1)
  for item = 2, #result.survival do
    mean = mean + result.survival[item]
    median = result.survival[item] >= 0.5 and item - 1 or median
    t.near(result.hazard[item - 1], 1 - result.survival[item] / result.survival[item - 1], 1e-6)
  end
  for _, count in pairs(result.deaths) do deaths = deaths + count end
  t.near(result.mean, mean, 1e-6)
  t.equal({ result.median, deaths, result.runs, result.capped }, { median, 400, 400, 0 })
  t.truthy(result.deaths["upper pipe"] and result.deaths["lower pipe"])
end)

t.case("the intervals cover the truth about as often as they say", function()
  local truth, means, medians = analyze("--bot", "novice", "--runs", 6000), 0, 0
  for seed = 2, 41 do
    local result = analyze("--bot", "novice", "--runs", 50, "--seed", seed)
    if result.mean_ci[1] <= truth.mean and truth.mean <= result.mean_ci[2] then means = means + 1 end
    if result.median_ci[1] <= truth.median and truth.median <= result.median_ci[2] then medians = medians + 1 end
    t.truthy(result.mean_ci[2] - result.mean_ci[1] < truth.mean / 1.5)
  end
  t.between(means, 33, 40)
  t.between(medians, 35, 40)
end)

t.case("rounds stopped at --max-score are survivors", function()
  local whole, cut = analyze(), analyze("--max-score", 10)
  t.equal(cut.survival, table.move(whole.survival, 1, 11, 1, {}))
  t.equal(cut.hazard, table.move(whole.hazard, 1, 10, 1, {}))
  t.near(cut.capped, whole.survival[11] * 400)
  local said = t.ok { "analyze", "flappy", "--bot", "perfect", "--runs", 5, "--max-score", 10 }.stdout
  t.matches(said, "median +at least 10")
end)

t.case("the result depends on the seed, and not on --jobs", function()
  t.equal(analyze("--jobs", 1), analyze("--jobs", 3))
  t.differs(analyze("--seed", 2).survival, analyze().survival)
end)

t.case("a typical death is saved as a recording", function()
  local result = analyze("--record", "death.rec")
  local replayed = t.json { "replay", "death.rec", "--verify" }
  t.equal({ replayed.state, replayed.score }, { "game_over", result.median })
  local flawless = t.pipit { "analyze", "flappy", "--bot", "perfect", "--runs", 2, "--record", "none.rec", status = 1 }
  t.contains(flawless.stderr, "no round was lost")
end)

t.case("--plot draws the curve and the risks", function()
  analyze("--plot", "plot.png")
  local picture = t.image "plot.png"
  t.truthy(picture:count("#0072b2", { 0, 0, picture.width, picture.height // 2 }) > 500)
  t.truthy(picture:count("#e69f00", { 0, picture.height // 2, picture.width, picture.height // 2 }) > 5000)
end)

t.case("a script's error names its line and a seed that repeats it", function()
  t.write("faulty.lua", 'extends("flappy")\non("pass", function() if game.score == 25 then error "oops" end end)\n')
  local result = t.pipit { "analyze", "faulty.lua", status = 1 }
  t.contains(result.stderr, "faulty.lua:2: oops")
  local seed = t.matches(result.stderr, "%-%-seed (%d+)")
  local again = t.pipit { "sim", "faulty.lua", "--bot", "average", "--seed", seed, "--ticks", 3000, status = 1 }
  t.contains(again.stderr, "oops")
end)

t.case("bad options are refused", function()
  for option, value in pairs { runs = 0, bot = "novise", ["max-score"] = 0, jobs = 0, ["bot-error"] = -1 } do
    t.contains(t.pipit { "analyze", "flappy", "--" .. option, value, status = 2 }.stderr, "--" .. option)
  end
end)
