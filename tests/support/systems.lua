-- Shows that two builds play alike. A build is the words that start it, such as { "qemu-aarch64", "pipit" }.
local t = require "support"
local doodle = require "support.doodle"

local systems = {}

local TICKS = 300

-- What C libraries and processors are apt to disagree on.
local AWKWARD = [[
game { size = { 400, 400 } }
kind("mote", { gravity = 0.3, floor = 390, bounce = 0.7 })
local log, holes = {}, {}
on("tick", function()
  local x = 0.5 + random() * 9
  holes[random(40)], holes["key" .. random(40)] = random() < 0.7 or nil, {}
  log = {
    x ^ 3, x ^ 7, x ^ 0.37, 2 ^ -x, math.exp(x), math.log(x, 3), math.sin(x * 1e6), math.tan(x), math.atan(x, 2),
    x * 1.1 + 0.3, x % 0.7, #holes, tostring(0 / 0), tostring(-(0 / 0)), tostring(x * 1e20), tonumber(x .. "e-7"),
    ("%.17g %5.2f %e"):format(x, x, x),
  }
  game.score = #table.concat(log)
  if game.tick % 10 == 0 then spawn("mote", { x = 200, vx = math.cos(x), y = x }) end
end)
]]

local function run(build, ...)
  local command = { status = 0, table.unpack(build) }
  return t.decode(t.run(table.move({ ... }, 1, select("#", ...), #command + 1, command)).stdout)
end

local function check(maker, verifier, game, ...)
  local made = run(maker, "sim", game, "--ticks", TICKS, "--record", "run.json", "--json", ...)
  local verified = run(verifier, "replay", "run.json", "--verify", "--json")
  t.equal({ verified.ticks, verified.hash }, { TICKS, made.hash }, game)
  return made
end

--- Adds the cases in which `verifier` plays what `maker` recorded. `title` starts their names.
function systems.agree(title, maker, verifier)
  t.case(title .. ": every shipped game", function()
    local games = run(maker, "list", "--json").games
    t.between(#games, 20, math.huge)
    for _, game in ipairs(games) do
      check(maker, verifier, game.name, game.kind == "lesson" and "--seed=2" or "--bot=every:23")
    end
  end)

  t.case(title .. ": the solution of every Doodle level", function()
    local hashes = {}
    for _, level in ipairs(doodle.shipped_files()) do
      t.write("input.txt", doodle.drawing(doodle.solution(level), 1))
      local hash = check(maker, verifier, "doodle", "--level", level, "--input", "input.txt").hash
      t.equal(hashes[hash], nil, level)
      hashes[hash] = level
    end
  end)

  t.case(title .. ": powers, holes, NaN and printed numbers", function()
    check(maker, verifier, t.write("awkward.lua", AWKWARD))
  end)
end

return systems
