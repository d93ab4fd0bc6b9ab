local t = require "support"

local function measure(game, bot, values)
  local command = { "analyze", game, "--bot", bot, "--runs", 2000, "--seed", 987654 }
  for name, value in pairs(values) do table.move({ "--set", name .. "=" .. value }, 1, 2, #command + 1, command) end
  return (t.json(command))
end

t.case("fitted values hold on fresh seeds", function()
  local fit = t.json { "fit", "flappy", "--target", "novice.median=5", "--target", "expert.median=22",
    "--vary", "gap_start", "--vary", "gap_end", "--runs", 1000 }
  t.equal(fit.reached, true)
  t.equal(measure("flappy", "novice", fit.values).median, 5)
  t.near(measure("flappy", "expert", fit.values).median, 22, 2)
end)

t.case("it finds its way from values at which every round is lost at once", function()
  local fit = t.json { "fit", "flappy", "--set", "gap_start=40", "--target", "average.mean=6", "--vary", "gap_start",
    "--runs", 400 }
  t.near(measure("flappy", "average", fit.values).mean, 6, 0.8)
end)

local function variant()
  return t.write("mine.lua", 'extends("flappy", { gap_start = 190 }) -- mine\n')
end

t.case("--write saves the values, and nothing else changes", function()
  local fit = t.json { "fit", variant(), "--target", "novice.median=3", "--vary", "gap_start", "--runs", 400,
    "--write" }
  t.equal(t.read "mine.lua", ('extends("flappy", { gap_start = %d }) -- mine\n'):format(fit.values.gap_start))
  t.equal(measure("mine.lua", "novice", {}).median, 3)
end)

t.case("it says when the targets cannot be met, and writes nothing", function()
  local before = t.read(variant())
  local result = t.pipit { "fit", "mine.lua", "--target", "novice.median=12", "--target", "expert.median=3",
    "--vary", "gap_start", "--runs", 100, "--write", "--json", status = 1 }
  t.equal(t.decode(result.stdout).reached, false)
  t.contains(result.stderr, "cannot be met")
  t.equal(t.read "mine.lua", before)
end)

t.case("too few runs are told from a target that is out of reach", function()
  local function miss(target, runs)
    return t.pipit { "fit", "flappy", "--target", target, "--vary", "gap_start=185:195", "--runs", runs, status = 1 }
  end
  t.contains(miss("novice.mean=11", 3).stderr, "too few runs")
  t.contains(miss("novice.mean=11", 500).stderr, "cannot be met")
end)

t.case("it fits the share of wins, and the time taken", function()
  t.write("short.lua", 'extends("flappy")\ngame { goal = function() return game.score >= 8 end }\n')
  local fit = t.json { "fit", "short.lua", "--target", "novice.wins=70%", "--vary", "gap_start", "--runs", 400 }
  t.near(measure("short.lua", "novice", fit.values).win_share, 0.7, 0.08)
  fit = t.json { "fit", "short.lua", "--target", "expert.time.median=12", "--vary", "speed_start", "--runs", 100 }
  t.between(fit.values.speed_start, 2.8, 4)
end)

t.case("it keeps within a range that is given, and does not depend on --jobs", function()
  local function fit(jobs)
    return t.pipit { "fit", "flappy", "--target", "novice.median=1", "--vary", "gap_start=170:200", "--runs", 100,
      "--jobs", jobs, status = 1 }.stdout
  end
  t.contains(fit(1), "gap_start  190 → 170 (the end of its range)")
  t.equal(fit(1), fit(3))
end)

t.case("bad targets and tunables are refused", function()
  for _, case in ipairs {
    { "novice=5", "gravity", "BOT.median=N" }, { "novise.median=5", "gravity", "did you mean 'novice'" },
    { "novice.mode=5", "gravity", "median or a mean" }, { "novice.median=-1", "gravity", "from 0 to" },
    { "novice.median=5", "fair", "only a number" }, { "novice.median=5", "gravity=1:1", "no range" },
  } do
    t.contains(t.pipit { "fit", "flappy", "--target", case[1], "--vary", case[2], status = 2 }.stderr, case[3])
  end
  local unplayable = t.pipit { "fit", "ball", "--target", "novice.median=5", "--vary", "bounce", status = 1 }
  t.contains(unplayable.stderr, "cannot play")
end)
