-- Doodle as it is played: the levels, the pen, the blots, and the engine's tools working on them.
local t = require "support"
local doodle = require "support.doodle"

local ROOF, SIEGE = doodle.shipped "roof", doodle.shipped "siege"
local GROUND_Y, HALF_WIDTH = 900, 6

local function winning(file) return doodle.drawing(doodle.solution(file), 1) end

t.case("every level is won by its solution and lost with no line", function()
  local report = t.ok { "check", "doodle" }.stdout
  t.truthy(#doodle.shipped_files() >= 10)
  t.equal(select(2, report:gsub("ok [^\n]* is won by its solution", "")), #doodle.shipped_files())
  t.equal(select(2, report:gsub("ok [^\n]* is lost with no line", "")), #doodle.shipped_files())
end)

t.case("check finds a level that needs no line, and a solution that loses or cheats", function()
  local function verdict(old, new)
    t.edit(t.write("level.json", t.read(ROOF)), old, new)
    return t.ok { status = 1, "check", "doodle", "--level", "level.json" }.stdout
  end
  t.contains(verdict('"hole"', '"wall"'), "without help")
  t.contains(verdict('"solution": [280,890, 290,810, 340,750, ', '"solution": ['), "A blot got the chick")
  t.contains(verdict('"solution": [280,890', '"solution": [280,990'), "could not be drawn")
end)

t.case("each solution wins three stars when it is drawn with the pointer, whatever the seed", function()
  for seed, file in ipairs(doodle.shipped_files()) do
    local summary = doodle.play(file, winning(file), doodle.TICKS, "--seed", seed)
    t.equal(summary.state .. summary.score, "won3", file)
  end
end)

t.case("more ink earns fewer stars", function()
  local function stars(reach)
    local dome = { 400 - reach, 890, 400 - reach, 890 - reach, 400 + reach, 890 - reach, 400 + reach, 890 }
    return doodle.play(ROOF, doodle.drawing(dome, 1), doodle.TICKS).score
  end
  t.equal(stars(130) .. stars(200) .. stars(320), "321")
end)

t.case("a blot, a hazard or a fall loses", function()
  t.write("why.lua", 'on("hit", function(it, what) if it.kind == "chick" and what ~= "solid" then print(what) end end)')
  for name, cause in pairs { roof = "blot", drop = "spikes", burr = "burr", peg = "" } do
    local summary, result = doodle.play(doodle.shipped(name), doodle.drawing({ 700, 170, 740, 170 }, 1), 400,
      "--mod", "why.lua", "--set", "enemies=1", "--set", "enemy_speed=" .. (name == "burr" and 1 or 5))
    t.equal(summary.state, "lost", name)
    t.equal(result.stderr:match "%w*", cause, name)
  end
end)

-- The pen.

--- The line that a stroke makes on the first level, or nil if the round did not start.
local function line_from(points)
  t.write("show.lua", 'on("enter", function() for _, line in ipairs(bodies "line") do\n' ..
    '  print(table.concat(physics.points(line), " ")) end end)')
  local summary, result = doodle.play(ROOF, doodle.drawing(points, 1), 30, "--mod", "show.lua")
  local line = {}
  for number in result.stderr:gmatch "%S+" do line[#line + 1] = tonumber(number) end
  t.equal(summary.state, #line > 0 and "defending" or "drawing")
  return #line > 0 and line or nil
end

local function length_of(line)
  local length = 0
  for i = 3, #line, 2 do length = length + math.sqrt((line[i] - line[i - 2]) ^ 2 + (line[i + 1] - line[i - 1]) ^ 2) end
  return length
end

local function distance_to(line, x, y)
  local least = math.huge
  for i = 3, #line, 2 do
    local from_x, from_y = line[i - 2], line[i - 1]
    local dx, dy = line[i] - from_x, line[i + 1] - from_y
    local share = math.max(0, math.min(1, ((x - from_x) * dx + (y - from_y) * dy) / (dx * dx + dy * dy)))
    least = math.min(least, math.sqrt((from_x + share * dx - x) ^ 2 + (from_y + share * dy - y) ^ 2))
  end
  return least
end

t.case("a click, or a stroke that stays inside a solid, starts nothing", function()
  t.equal(line_from { 300, 500 }, nil)
  t.equal(line_from { 300, 500, 303, 502 }, nil)
  t.equal(line_from { 100, 1000, 600, 1000 }, nil)
  t.equal(line_from { 390, 850, 410, 870 }, nil)
end)

t.case("a stroke that starts in a solid begins where it comes out", function()
  local line = line_from { 100, 1000, 100, 880, 100, 700 }
  t.near(line[2], 880)
  t.near(line[#line], 700)
end)

t.case("a line slides along a solid, and never enters one", function()
  local line = line_from { 100, 800, 150, 1000, 250, 1000 }
  t.near(line[#line - 1], 250, 1)
  t.between(line[#line], GROUND_Y - HALF_WIDTH - 3, GROUND_Y - HALF_WIDTH)
  math.randomseed(3)
  for _ = 1, 12 do
    local scribble = { 200, 700 }
    for i = 3, 60, 2 do scribble[i], scribble[i + 1] = math.random(300, 500), math.random(780, 940) end
    line = line_from(scribble)
    t.truthy(distance_to(line, 400, 858) > 42, "clear of the chick")
    for i = 2, #line, 2 do t.truthy(line[i] < GROUND_Y, "clear of the ground") end
  end
end)

t.case("a stroke may cross itself or double back", function()
  t.near(length_of(line_from { 100, 400, 300, 600, 300, 400, 100, 600 }), 200 + 400 * math.sqrt(2), 0.01)
  t.near(length_of(line_from { 100, 600, 400, 600, 200, 600, 300, 600 }), 600, 0.01)
end)

t.case("a stroke that leaves the window stops at the edge of the page", function()
  local line = line_from { 600, 400, 5000, 400, 5000, -9000 }
  t.near(line[3], 750)
  t.near(line[#line], 150)
end)

t.case("a stroke of 10,000 points ends with the ink", function()
  local points = {}
  for i = 0, 9999 do
    points[2 * i + 1], points[2 * i + 2] = 375 + 200 * math.cos(i / 300), 500 + i / 60 * math.sin(i / 300)
  end
  t.between(length_of(line_from(points)), 1400, 1500)
end)

t.case("merging drops over 30% of a freehand stroke, and moves it less than half its width", function()
  math.randomseed(5)
  for _ = 1, 10 do
    local points, x, y, heading = {}, 375, 500, math.random() * 6
    for i = 1, 120, 2 do
      heading = heading + (math.random() - 0.4) * 0.6
      x, y = x + math.random(4, 7) * math.cos(heading), y + math.random(4, 7) * math.sin(heading)
      points[i], points[i + 1] = math.floor(x), math.floor(y)
    end
    local line = line_from(points)
    t.between(#line, 4, 0.7 * #points)
    for i = 1, #points, 2 do t.between(distance_to(line, points[i], points[i + 1]), 0, HALF_WIDTH - 0.01) end
  end
end)

-- The blots.

-- Follows each blot as the line sees it, and fails if its path ever meets the line's middle.
local WATCHER = [[
local touches, before = 0, {}
local function side(x, y, to_x, to_y, at_x, at_y) return (to_x - x) * (at_y - y) - (to_y - y) * (at_x - x) > 0 end

local function seen_from(line, x, y)
  local cos, sin = math.cos(line.angle), math.sin(line.angle)
  return (x - line.x) * cos + (y - line.y) * sin, (y - line.y) * cos - (x - line.x) * sin
end

state("defending").hit = function(body, what)
  if body.kind == "blot" and what == "line" then touches = touches + 1 end
end
on("tick", function()
  local line = bodies("line")[1]
  if not line then return end
  local points = physics.points(line)
  for i = 1, #points, 2 do points[i], points[i + 1] = seen_from(line, points[i], points[i + 1]) end
  for _, blot in ipairs(bodies "blot") do
    local x, y = seen_from(line, blot.x, blot.y)
    local was_x, was_y = table.unpack(before[blot] or { x, y })
    for i = 3, #points, 2 do
      local a, b, c, d = table.unpack(points, i - 2, i + 1)
      assert(side(a, b, c, d, x, y) == side(a, b, c, d, was_x, was_y)
        or side(x, y, was_x, was_y, a, b) == side(x, y, was_x, was_y, c, d), "a blot passed through the line")
    end
    before[blot] = { x, y }
  end
end)
on("retry", function() before = {} print(touches) end)
]]

t.case("no blot passes through a line, however fast they are or thin it is", function()
  local ROUNDS, ROUND_TICKS = tonumber(os.getenv "ROUNDS" or 5), 240
  t.write("watcher.lua", WATCHER)
  math.randomseed(11)
  for _, tuning in ipairs { { 5, 12, 1.2 }, { 15, 4, 0.2 }, { 15, 4, 10 }, { 10, 30, 10 } } do
    local input = {}
    for round = 1, ROUNDS do
      local points, corners = {}, math.random(3, 12)
      for i = 0, corners do
        local angle, radius = i / corners * math.pi, math.random(90, 260)
        points[2 * i + 1], points[2 * i + 2] = 400 + radius * math.cos(angle), 880 - radius * math.sin(angle)
      end
      input[round] = doodle.drawing(points, (round - 1) * ROUND_TICKS + 1) .. round * ROUND_TICKS .. " retry\n"
    end
    local _, result = doodle.play(ROOF, table.concat(input), ROUNDS * ROUND_TICKS, "--mod", "watcher.lua",
      "--set", "enemies=14", "--set", "enemy_speed=" .. tuning[1], "--set", "line_width=" .. tuning[2],
      "--set", "line_mass=" .. tuning[3])
    t.truthy(tonumber(result.stderr:match "(%d+)\n$") > 100 * ROUNDS, "the blots came at the line")
  end
end)

t.case("blots shove a light line, and go round an open one", function()
  t.write("where.lua", 'on("tick", function() if game.tick == 200 then print(bodies("line")[1].x) end end)')
  local function shift(mass)
    local _, result = doodle.play(ROOF, winning(ROOF), 200, "--mod", "where.lua", "--set", "line_mass=" .. mass)
    return math.abs(tonumber(result.stderr) - 400)
  end
  t.truthy(shift(0.2) > 15 and shift(10) < 5)
  local lean_to = { 150, 890, 300, 890, 300, 760, 420, 760 }
  t.equal(doodle.play(ROOF, doodle.drawing(lean_to, 1), 300, "--set", "line_mass=10").state, "lost")
end)

-- The engine's tools.

t.case("a recording replays, and a reload in mid-round changes nothing", function()
  local plain = doodle.play(SIEGE, winning(SIEGE), 300, "--record", "run.json")
  t.equal(t.json { "replay", "run.json", "--verify" }.hash, plain.hash)
  t.equal(doodle.play(SIEGE, winning(SIEGE) .. "150 set countdown=8\n", 300).hash, plain.hash)
end)

t.case("each value on the panel takes effect in mid-round", function()
  local function ending(change) return doodle.play(SIEGE, winning(SIEGE) .. change, 200) end
  local plain = ending ""
  for setting in ("line_width=20 line_mass=5 line_grip=0 enemy_speed=2 enemies=9 gravity=1"):gmatch "%S+" do
    t.differs(ending("100 set " .. setting .. "\n").hash, plain.hash, setting)
  end
  t.equal(ending "100 set countdown=2\n".state, "won")
  t.equal(doodle.play(ROOF, winning(ROOF), doodle.TICKS, "--set", "ink=200").state, "lost")
end)

t.case("the menus work by keyboard alone", function()
  local function state_after(keys)
    local lines = {}
    for key in keys:gmatch "%S+" do
      lines[#lines + 1] = ("%d %s\n"):format(#lines + 2, key == "confirm" and key or "button_" .. key)
    end
    return t.json { "sim", "doodle", "--input", t.write("keys.txt", table.concat(lines)), "--ticks", 20 }.state
  end
  t.equal(state_after "confirm", "drawing")
  t.equal(state_after "down right down confirm", "drawing")
  t.equal(state_after "down down down down down confirm", "editing")
  t.equal(state_after "confirm up up confirm", "menu")
  t.equal(state_after "confirm up right right right right right right confirm", "defending")
end)
