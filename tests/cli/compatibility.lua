-- What was written for an earlier release still works: its guides' scripts, and every format that it stored.
local t = require "support"
local old_slot = require "support.old_slot"

local SAMPLES = t.root .. "/tests/samples/"
local NO_WINDOW = { SDL_VIDEODRIVER = "dummy" }

local function last_tick(words)
  table.move({ "--trace", "trace.jsonl" }, 1, 2, #words + 1, words)
  t.ok(words)
  local trace = t.trace "trace.jsonl"
  return trace[#trace]
end

--- `got` has all that `expected` has. Numbers may differ in their last digits.
local function holds(got, expected, where)
  if type(expected) == "number" then return t.between(got, expected - 1e-6, expected + 1e-6, where) end
  if type(expected) ~= "table" then return t.equal(got, expected, where) end
  t.equal(type(got), "table", where)
  for key, value in pairs(expected) do holds(got[key], value, where .. "." .. key) end
end

local GUIDES = t.read(SAMPLES .. "guides-1.txt")

for name, options, script, ending in GUIDES:gmatch "\n== (%S+) ([^\n]*)\n(.-)\n=> ([^\n]*)" do
  t.case("0.1.0's script for " .. name .. " plays as it did", function()
    local words = { "sim", t.write("mine/main.lua", script) }
    for word in options:gmatch "%S+" do words[#words + 1] = word end
    holds(last_tick(words), t.decode(ending), name)
    t.ok { "check", "mine", "--ticks", 100 }
  end)
end

-- Stored formats. A sample is named FORMAT-VERSION, and perhaps more.

local function play(...)
  local stderr = t.ok { "--frames", 2, "--uncapped", env = NO_WINDOW, ... }.stderr
  t.lacks(stderr, "damaged")
  return stderr
end

local function keep(path, sample) t.write("data/pipit/" .. path, (t.read(sample):gsub("/home/me/", t.path ""))) end

local FLAPPYS_VALUES = "913957910e87a565"

local ENDINGS = {
  ["recording-1.json"] = { tick = 12, score = 33 },
  ["recording-1-flappy.json"] = { tick = 280, state = "game_over", bodies = { bird = { y = 598.22, vy = 11 } } },
  ["recording-1-platformer.json"] = { tick = 200, state = "playing", bodies = { hero = { x = 392.5, y = 250 } } },
}

local open = {}

function open.recording(sample, name)
  local ticks = t.decode(t.read(sample)).ticks
  local ending = last_tick { "replay", sample, "--uncapped", "--frames", ticks, env = NO_WINDOW }
  holds(ending, ENDINGS[name] or { tick = ticks }, name)
  t.ok { "replay", sample, "--verify" }
end

function open.answers(sample)
  local results = t.ok { "answers", "lessons/projectile", sample }.stdout
  t.matches(results, "Pupil A +Level, and its weight +Just as far +48.5 +won")
end

function open.pack(sample) t.ok { "check", sample, "--ticks", 10, "--pipes", 1 } end
function open.level(sample) t.ok { "sim", "doodle", "--level", sample, "--ticks", 10 } end

function open.share(sample, name)
  local seeds = { ["share-1.txt"] = 7, ["share-2.txt"] = 2 }
  t.equal(t.json { "sim", t.read(sample), "--ticks", 1 }.seed, seeds[name])
end

function open.saves(sample)
  t.write("hats.lua", 'game {} tunable("amount", 1) print(saved("hats")[2])')
  keep("saves/" .. old_slot("hats", t.path "hats.lua") .. ".json", sample)
  t.contains(play "hats.lua", "fez")
end

function open.ghost(sample)
  keep(("ghosts/%s-%s.json"):format(old_slot("flappy", "flappy"), FLAPPYS_VALUES), sample)
  play("flappy", "--ghost", "best")
end

function open.memo(sample)
  keep("unsaved/" .. old_slot("flappy", "flappy") .. ".json", sample)
  t.contains(play "flappy", "2 values were not saved")
end

function open.recent(sample)
  t.write("far/away.lua", "game {}")
  keep("recent.json", sample)
  t.contains(t.ok { "list" }.stdout, "away.lua")
end

function open.identities(sample)
  t.write("dash.lua", 'game { title = "Dash" } print(saved("hats")[2])')
  keep("identities.json", sample)
  keep("saves/dash-00112233445566778899aabbccddeeff.json", SAMPLES .. "saves-1.json")
  t.contains(play "dash.lua", "fez")
end

for _, name in ipairs(t.list(SAMPLES)) do
  local format = name:match "^(.-)%-%d"
  if format ~= "guides" then
    t.case(name .. " opens", function()
      if open[format] then return open[format](SAMPLES .. name, name) end
      t.run { "grep", "-rqF", "--exclude-dir=samples", name, t.root .. "/tests", status = 0 } -- in a test of its own
    end)
  end
end

t.case("a best score from 0.1.0 is still Flappy's", function()
  t.write("mine.lua", 'extends "flappy" on("tick", function() print("best", game.best) end)')
  local saves = ('{"version": 1, "bests": {"%s": 12}, "data": {}}'):format(FLAPPYS_VALUES)
  t.write("data/pipit/saves/" .. old_slot("mine", t.path "mine.lua") .. ".json", saves)
  t.contains(play "mine.lua", "best\t12")
end)

t.case("there is a sample of every version of what is stored today", function()
  t.write("mine/main.lua", 'game {} on("tick", function() save("key", 1) end)')
  play("mine", "--record", "run.json")
  t.ok { "pack", "mine" }
  local function version(path) return t.decode(t.read(path)).version end
  local names = " " .. table.concat(t.list(SAMPLES), " ")
  for format, latest in pairs {
    recording = version "run.json",
    pack = version "mine/pipit.json",
    saves = version("data/pipit/saves/" .. t.list "data/pipit/saves"[1]),
    recent = version "data/pipit/recent.json",
    identities = version "data/pipit/identities.json",
    share = tonumber(t.ok { "share", "flappy" }.stdout:match "pipit(%d+)%-"),
  } do
    for number = 1, latest do t.matches(names, (" %s%%-%d%%f[%%D]"):format(format, number)) end
  end
end)
