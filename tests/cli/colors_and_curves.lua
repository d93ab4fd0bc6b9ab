-- Tunables that are colours or curves, through everything that carries a value.
local t = require "support"

local SCRIPT = [[
local sky = tunable("sky", "#7CE")
local gap = tunable("gap", { { 0, 190 }, { 10, 160.0 }, -- easy so far
                             { 30, -130 } })
preset("night", { sky = "#001", gap = { { 0, 1 }, { 20, 5 } } })
local kept
on("tick", function()
  kept = kept or gap
  game.score = kept(5)
  print(sky, gap(5))
end)
]]

local function printed(...)
  return (t.ok { "sim", "--ticks", 1, ... }.stderr:gsub("%s+", " "):gsub(" $", ""))
end

t.case("a curve is straight between its points and level beyond them", function()
  t.write("game.lua", 'game {} local f = tunable("f", { { -2, 4 }, { 0, 0 }, { 8, 2 } })\n'
    .. "print(f(-9), f(-2), f(-1), f(0), f(2), f(8), f(1e9), tunable 'f'(4))")
  t.equal(printed "game.lua", "4.0 4.0 2.0 0.0 0.5 2.0 2.0 1.0")
end)

t.case("a share code carries them", function()
  t.write("usr/share/pipit/scripts/tiny.lua", SCRIPT)
  t.write("usr/share/pipit/scripts/flappy.lua", "game {}")
  t.run { "install", "-D", t.build .. "/pipit", "usr/bin/pipit", status = 0 }
  local code = t.run { "usr/bin/pipit", "share", "tiny", "--preset", "night", status = 0 }.stdout:match "%S+"
  t.matches(t.run { "usr/bin/pipit", "sim", code, "--ticks", 1, status = 0 }.stderr, "#000011%s+2%.0")
end)

t.case("values come from --set, presets and variants", function()
  t.write("game.lua", SCRIPT)
  t.equal(printed "game.lua", "#7CE 175.0")
  t.equal(printed("game.lua", "--set", "sky=FF880080", "--set", "gap=0:0, 10:3"), "#ff880080 1.5")
  t.equal(printed("game.lua", "--preset", "night"), "#000011 2.0")
  t.write("base/main.lua", SCRIPT)
  t.ok { "new", "mine", "--from", "base", "--preset", "night" }
  t.contains(t.read "mine/main.lua", "gap = { { 0, 1 }, { 20, 5 } },")
  t.equal(printed "mine", "#000011 2.0")
end)

t.case("a change in mid-play reaches a curve that play has kept, and is recorded", function()
  t.write("game.lua", SCRIPT)
  t.write("input.txt", "3 set gap=0:0,10:8\n4 set sky=#123456 # dusk\n")
  local summary, result = t.json { "sim", "game.lua", "--ticks", 5, "--input", "input.txt", "--record", "run.json" }
  t.equal(summary.score, 4)
  t.contains(result.stderr, "#123456")
  t.equal(t.json { "replay", "run.json", "--verify" }.hash, summary.hash)
end)

t.case("saving changes only the numbers, or with another count keeps the comments", function()
  t.write("game.lua", SCRIPT)
  t.ok { "set", "game.lua", "sky=f80", "gap=-1:190,12:150,30:90" }
  local expected = SCRIPT:gsub("#7CE", "#ff8800"):gsub("{ 0, 190 }, { 10, 160.0", "{ -1, 190 }, { 12, 150.0")
  t.equal(t.read "game.lua", (expected:gsub("%-130", "90")))
  t.ok { "set", "game.lua", "gap=0:0,10:8" }
  t.contains(t.read "game.lua", "{ { 0, 0 }, { 10, 8 } } -- easy so far\n")
  t.equal(printed "game.lua", "#ff8800 4.0")
  t.write("game.lua", 'game {} tunable("f", { { 0, 2 - 1 }, { 1, 1 } })')
  t.contains(t.pipit { "set", "game.lua", "f=0:0,1:1" }.stderr, "is an expression")
end)

t.case("a bad colour or curve is refused, with its cause", function()
  t.write("game.lua", SCRIPT)
  for value, cause in pairs {
    ["sky=blue"] = "sky needs a colour such as #ff8800, not 'blue'",
    ["gap=5"] = "gap: a curve needs points such as 0:1,10:2.5",
    ["gap=0:1,5,10:2"] = "needs points such as",
    ["gap=0:1"] = "at least two points",
    ["gap=5:1,5:2"] = "from left to right, but 5 follows 5",
  } do
    t.contains(t.pipit { "sim", "game.lua", "--ticks", 1, "--set", value, status = 2 }.stderr, cause)
  end
  for default, cause in pairs {
    ["{}"] = "must be a curve",
    ["{ 1, 2 }"] = "must be a curve",
    ["{ { 3, 1 }, { 2, 1 } }"] = "from left to right",
    ["{ { 0, 1 }, { 1, 'a' } }"] = "a point's y",
  } do
    t.write("bad.lua", ('game {}\ntunable("f", %s)'):format(default))
    t.matches(t.pipit { "sim", "bad.lua", "--ticks", 1, status = 1 }.stderr, "bad.lua:2: .*" .. cause)
  end
  t.contains(t.pipit { "sweep", "game.lua", "--vary", "gap=1,2", "--runs", 1, status = 2 }.stderr, "cannot be varied")
end)
