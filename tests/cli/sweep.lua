local t = require "support"

local GRID = { "sweep", "flappy", "--vary", "gap_start=130:190:4", "--vary", "gravity=0.4:0.6:3", "--runs", 40 }

local function grid(...)
  return table.move({ ... }, 1, select("#", ...), #GRID + 1, { table.unpack(GRID) })
end

local function lines(text)
  local all = {}
  for line in text:gmatch "[^\n]+" do all[#all + 1] = line end
  return all
end

t.case("each row is what analyze gives for those values", function()
  local rows = t.json(grid("--csv", "grid.csv")).rows
  local single = t.json { "analyze", "flappy", "--set", "gap_start=150", "--set", "gravity=0.5", "--runs", 40 }
  t.equal(#rows, 12)
  t.equal({ rows[5].values, rows[5].median }, { { gap_start = 150, gravity = 0.5 }, single.median })
  t.near(rows[5].mean, single.mean, 0.001)
  local csv = lines(t.read "grid.csv")
  t.equal(#csv, 13)
  t.matches(csv[1]:gsub('"', ""), "^gap_start,gravity,bot,runs,median,")
  t.matches(csv[6], "^150,0.5,average,40," .. single.median .. ",")
end)

t.case("results do not depend on --jobs", function()
  t.equal(t.ok(grid("--jobs", 1)).stdout, t.ok(grid("--jobs", 5)).stdout)
end)

t.case("shards run by GNU parallel join up into the whole", function()
  local whole = t.ok(grid()).stdout
  for _, shards in ipairs { 5, 14 } do
    local sweep = ([['"$PIPIT"' %s --shard {}/%d]]):format(table.concat(GRID, " "), shards)
    local join = "awk 'NR == 1 { head = $0 } NR == 1 || $0 != head'"
    local line = ("seq %d | parallel --will-cite -k -j2 %s | %s"):format(shards, sweep, join)
    t.equal(t.run { "sh", "-c", line, env = { PIPIT = t.executable, HOME = t.path "." }, status = 0 }.stdout, whole)
  end
end)

t.case("a switch is known to narrow courses by its declaration, not by its name", function()
  local function first_row(script)
    return t.json { "sweep", t.write("mine.lua", script), "--vary", "jump=-5,-6", "--runs", 5 }.rows[1]
  end
  t.truthy(first_row 'extends("flappy")'.fair_narrowed > 0)
  local flappy = t.read(t.root .. "/scripts/flappy.lua")
  t.truthy(first_row((flappy:gsub('"fair"', '"gentle"'))).gentle_narrowed > 0)
  t.equal(first_row((flappy:gsub("narrows = true, ", ""))).fair_narrowed, nil)
end)

t.case("a value that is both set and varied is refused", function()
  t.contains(t.pipit { status = 2, table.unpack(grid("--set", "gravity=1")) }.stderr, "--set gravity does nothing")
end)

t.case("it says when fair narrowed the courses", function()
  local result, said = t.json { "sweep", "flappy", "--vary", "fair=true,false", "--vary", "jump=-7.6,-5", "--runs", 10 }
  t.contains(said.stderr, "'fair' narrowed the courses in 2 of 4 rows")
  t.equal({ result.rows[1].fair_narrowed, result.rows[2].fair_narrowed }, { 0, 0 })
  t.truthy(result.rows[4].fair_narrowed > result.rows[3].fair_narrowed, "a weaker flap gets gentler courses")
  t.equal(t.ok(grid("--set", "fair=false")).stderr, "")
end)

t.case("a cell that the bot cannot play has a note and no figures", function()
  local result = t.ok { "sweep", "flappy", "--vary", "gravity=0:0.4:2", "--runs", 10 }
  t.matches(lines(result.stdout)[2], "^0,average,,,,,,,,,,.*cannot play")
  t.matches(lines(result.stdout)[3], "^0.4,average,10,")
  t.contains(result.stderr, "in 1 of 2 rows")
end)

t.case("Ctrl+C keeps the finished rows, and a terminal shows progress", function()
  local result = t.interrupt("sweep flappy --vary gap_start=100:200:2000 --runs 100 --csv kept.csv", "%[##")
  t.equal(result.status, 1)
  local kept = lines(t.read "kept.csv")
  t.equal(#kept - 1, tonumber(t.matches(result.stdout, "kept (%d+) of 2000 rows")))
  t.between(#kept, 2, 1999)
  t.equal(kept[2], lines(t.ok { "sweep", "flappy", "--vary", "gap_start=100", "--runs", 100 }.stdout)[2])
end)

t.case("--plot draws a curve, a heat map or several", function()
  t.ok { "sweep", "flappy", "--vary", "gap_start=130:190:4", "--runs", 40, "--plot", "curve.png" }
  t.truthy(t.image("curve.png"):count "#0072b2" > 500)
  t.ok(grid("--plot", "map.png"))
  t.truthy(t.image("map.png"):count "#fde725" > 20000, "the easiest cell")
  t.ok(grid("--vary", "fair=true,false", "--plot", "maps.png"))
  t.truthy(t.image("maps.png").width > t.image("map.png").width)
end)

t.case("a choice's text stays text in the CSV", function()
  t.write("odd.lua", 'extends("flappy")\ntunable("mode", "@sum", { choices = { "@sum", "b" } })\n')
  t.lacks(t.ok { "sweep", "odd.lua", "--vary", "mode=@sum,b", "--runs", 1 }.stdout:gsub('"', ""), "\n@sum")
end)

t.case("bad grids and shards are refused", function()
  for text, cause in pairs {
    ["gravty=1:2:3"] = "did you mean 'gravity'", ["gravity"] = "NAME=FROM:TO:COUNT", ["gravity=1:2"] = "FROM:TO:COUNT",
    ["gravity=0,4:0,6:3"] = "with a point", ["gravity=1:2:0.5"] = "how many values", ["fair=0:1:2"] = "list its values",
  } do
    t.contains(t.pipit { "sweep", "flappy", "--vary", text, status = 2 }.stderr, cause)
  end
  for _, case in ipairs {
    { "--shard", "0/4", "K from 1" }, { "--shard", "5/4", "K from 1" }, { "--vary", "gravity=1", "twice" },
    { "--vary", "jump=-9:-5:9000", "limit of 100000" },
  } do
    local result = t.pipit(grid(case[1], case[2]))
    t.equal(result.status, 2)
    t.contains(result.stderr, case[3])
  end
end)
