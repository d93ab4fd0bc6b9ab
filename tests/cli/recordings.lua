-- --record and `pipit replay`.
local t = require "support"

local VARIANT = 'extends("flappy", { gravity = 0.5 })\n'
local EVENTS = "1 flap\n20 set jump=-6\n25 flap down\n30 flap up\n31 pointer 0.1 2\n40 reload other.lua\n"
  .. "45 set jump=-7\n50 flap\n70 restart\n75 flap\n"

local function record(game, ...)
  t.write("other.lua", 'extends("flappy", { gravity = 0.3 })\n')
  return t.json { "sim", game, "--ticks", 100, "--input", t.write("input.txt", EVENTS), "--record", "run.json", ... }
end

local function verify(path, ...)
  local result = t.json { "replay", path, "--verify", ... }
  t.truthy(result.verified)
  result.verified = nil
  return result
end

local function refusal(path)
  local result = t.pipit { "replay", path, "--verify", "--json", status = 1 }
  t.equal(result.stdout, "")
  return t.matches(result.stderr, "^pipit: ([^\n]*)\n$")
end

--- Changes the recording's JSON, and gives the reason why the copy is refused.
local function refusal_after(change)
  local recording = t.decode(t.read "run.json")
  for _, setup in ipairs(recording.setups) do
    for _, link in ipairs(setup.links) do link[3] = link[3] or require("dkjson").null end
  end
  change(recording)
  return refusal(t.write("changed.json", t.encode(recording)))
end

t.case("a recording plays the same, tick for tick, after its files have gone", function()
  local played = record(t.write("mine.lua", VARIANT), "--seed", 9, "--start-score", 3, "--set", "gap_start=200",
                        "--trace", "played.jsonl")
  for _, name in ipairs { "mine.lua", "other.lua", "input.txt" } do assert(os.remove(name)) end
  t.equal(verify("run.json", "--trace", "replayed.jsonl"), played)
  t.equal(t.read "replayed.jsonl", t.read "played.jsonl")
end)

t.case("a bot's play, a mod, a module and a level are all kept", function()
  t.write("mod/main.lua", 'local bonus = require "bonus"\non("tick", function() game.score = bonus end)')
  t.write("mod/bonus.lua", 'return #saved "@level"')
  local played = t.json { "sim", "flappy", "--mod", "mod", "--bot", "every:30", "--ticks", 300, "--record", "run.json",
                          "--level", t.write("map.txt", "#.#\n"), "--seed", math.maxinteger }
  t.run { "rm", "-r", "mod", "map.txt" }
  t.equal(verify "run.json", played)
  t.contains(t.read "run.json", [["@level","\"#.#\\n\""]])
end)

t.case("a script that is not UTF-8 is kept exactly", function()
  t.write("old.lua", '-- caf\xE9\non("tick", function() game.score = ("\xE9\1"):byte() end)')
  t.ok { "sim", "old.lua", "--ticks", 1, "--record", "run.json" }
  t.truthy(utf8.len(t.read "run.json"))
  t.equal(verify("run.json").score, 0xE9)
end)

t.case("each source is kept once, and a slider's step is one short line", function()
  local lines = {}
  for tick = 1, 500 do lines[tick] = ("%d set gravity=0.%d\n"):format(tick, tick) end
  lines[#lines + 1] = "500 reload\n"
  t.ok { "sim", "flappy", "--ticks", 500, "--record", "still.json" }
  t.ok { "sim", "flappy", "--ticks", 500, "--record", "run.json", "--input", t.write("in.txt", table.concat(lines)) }
  t.equal(t.decode(t.read "run.json").sources, t.decode(t.read "still.json").sources)
  t.between(#t.read "run.json" - #t.read "still.json", 500, 500 * 45)
  verify "run.json"
end)

t.case("it names no home folder, and still finds the game's pictures", function()
  local home = { HOME = t.path "home/alice" }
  t.write("home/alice/games/red/main.lua", 'body("box", { x = 20, y = 20, size = 40, sprite = "box.png" })')
  t.run { "convert", "-size", "40x40", "xc:red", "home/alice/games/red/box.png", status = 0 }
  t.write("out/.keep", "")
  for _, path in ipairs { "out/run.json", "home/alice/games/red/run.json" } do
    t.ok { "sim", t.path "home/alice/games/red", "--mod", "flappy", "--ticks", 1, "--record", path, env = home }
    t.lacks(t.read(path), "alice")
    t.lacks(t.read(path), t.root)
    t.ok { "replay", t.path(path), "--verify", "--screenshot", t.path "last.png", env = home, cwd = "/" }
    t.equal(t.image("last.png"):pixel(20, 20), "#ff0000")
  end
  t.lacks(t.read "home/alice/games/red/run.json", "games/")
  assert(os.rename("home", "gone"))
  verify "out/run.json"
end)

t.case("--verify fails at the first tick that differs", function()
  record "flappy"
  t.edit("run.json", '[50,"press"', '[53,"press"')
  t.matches(refusal "run.json", "tick 50%f[%D]")
  t.edit("run.json", '"engine":"', '"engine":"0.0.0-')
  t.contains(refusal "run.json", "the simulation may have changed")
end)

t.case("a recording that another program has saved again still verifies", function()
  local played = record "flappy"
  t.equal(verify(t.write("saved.txt", "\u{FEFF}" .. t.read("run.json"):gsub("\n", "\r\n  "))), played)
end)

t.case("a damaged, foreign or newer file is refused by name", function()
  record "flappy"
  t.contains(refusal "gone.json", "gone.json: cannot read")
  t.contains(refusal "input.txt", "input.txt: not a recording")
  t.contains(refusal(t.write("empty.json", "")), "not a recording")
  t.contains(refusal(t.write("cut.json", t.read("run.json"):sub(1, 900))), "damaged, at line")
  t.contains(refusal_after(function(r) r.version = 3 end), "recorded by a newer Pipit")
  t.contains(refusal_after(function(r) r.hash = ("0"):rep(16) end), "at its last tick, 100")
  t.contains(refusal_after(function(r) r.ticks = 101 end), 'damaged, at "checks"')
  t.contains(refusal_after(function(r) r.start[1] = 9 end), 'damaged, at "start"')
  t.contains(refusal_after(function(r) r.setups[1].files[1] = -1 end), 'item 1 of "setups"')
  t.contains(refusal_after(function(r) r.inputs[2][1] = 0 end), 'item 2 of "inputs"')
  t.contains(refusal_after(function(r) r.inputs[1] = { 1, "pointer", 1e300, 0 } end), 'item 1 of "inputs"')
end)

t.case("a recording plays in a window, by `replay` or as the game", function()
  record("flappy", "--trace", "played.jsonl")
  for _, words in ipairs { { "replay", "run.json" }, { "run.json" } } do
    table.move({ "--uncapped", "--frames", 100, "--trace", "watched.jsonl" }, 1, 5, #words + 1, words)
    words.env = { SDL_VIDEODRIVER = "dummy" }
    t.ok(words)
    t.equal(t.read "watched.jsonl", t.read "played.jsonl")
  end
  t.contains(t.pipit { "run.json", "--seed", 2, status = 2 }.stderr, "takes no --seed")
  t.contains(t.pipit { "sim", "run.json", "--ticks", 2, status = 1 }.stderr, "pipit replay")
end)

t.case("a window's seed is fresh unless one is given", function()
  local function seed(...)
    t.ok { "--frames", 1, "--record", "run.json", env = { SDL_VIDEODRIVER = "dummy" }, ... }
    return t.decode(t.read "run.json").seed
  end
  t.differs(seed(), seed())
  t.equal(seed("--seed", 5), 5)
end)

t.case("version 1 plays to the same end, and --verify says that the hash was redefined", function()
  local result, run = t.json { "replay", t.root .. "/tests/samples/recording-1.json", "--verify" }
  t.equal({ result.ticks, result.score, result.verified }, { 12, 33, false })
  t.contains(run.stderr, "the hash has been redefined")
  t.equal(verify(t.root .. "/tests/samples/recording-2.json").score, 1)
end)

t.case("a recording of version 1 plays, although its script does what is now an error", function()
  local recording = t.decode(t.read(t.root .. "/tests/samples/recording-1.json"))
  local idle = "\ntunable('on', true, { max = 1 }) on('tick', function() send 'shrae' cancel('tick', 1) end)"
  for _, source in ipairs(recording.sources) do
    if type(source.text) == "string" then source.text = source.text .. idle end
  end
  t.equal(t.json { "replay", t.write("old.json", t.encode(recording)), "--verify" }.score, 33)
  recording.version = 2
  t.contains(refusal(t.write("new.json", t.encode(recording))), "min, max and step")
end)

t.case("--verify finds the first tick at which a script's own data differs", function()
  record(t.write("game.lua", [[
    extends "flappy"
    local p1, p2 = { x = 0 }, { x = 0 }
    on("tick", function() if game.tick == 37 then p1.x = 5 end return p2 end)
  ]]))
  t.edit("run.json", "then p1.x", "then p2.x")
  t.matches(refusal "run.json", "tick 37%f[%D]")
end)

t.case("--ghost and --compare open their tools, and say what is wrong", function()
  record "flappy"
  local function window(status, ...)
    return t.pipit { "flappy", "--frames", 2, status = status, env = { SDL_VIDEODRIVER = "dummy" }, ... }.stderr
  end
  window(0, "--ghost", "run.json")
  t.contains(window(1, "--ghost", "gone.json"), "gone.json")
  t.contains(window(2, "--compare", "mon"), "did you mean 'moon'?")
  t.contains(window(2, "--compare", "moon", "--ghost", "best"), "choose one of --ghost and --compare")
end)

t.case("a script that catches the error of a missing file plays as its replay does", function()
  t.write("game/broken.png", "not a picture")
  t.write("game/wide.txt", "\xFF\xFEa\0")
  t.write("game/main.lua", [[
    local hero, caught = body("hero", {}), ""
    local module, data = select(2, pcall(require, "gone")), select(2, pcall(read, "wide.txt"))
    local function try(...) caught = caught .. tostring(pcall(...)) end
    on("tick", function()
      try(sound, "gone" .. game.tick .. ".wav")
      try(function() hero.sprite = "broken" .. ".png" end)
      try(coroutine.wrap(function() music("tune" .. ".ogg") end))
      caught = caught .. tostring(xpcall(sound, print, "other" .. ".wav")) .. module .. data
    end)
  ]])
  local played = t.json { "sim", "game", "--ticks", 3, "--record", "run.json" }
  t.equal(verify "run.json", played)
  t.contains(t.pipit { "check", "game", status = 1 }.stdout, "main.lua:3: no sound file is named 'gone1.wav'")
end)

t.case("coroutine.resume does not hide a missing sound, and a drawing's pcall sees a missing picture", function()
  t.write("game.lua", 'on("tick", function()\n coroutine.resume(coroutine.create(sound), "gone.wav") end)')
  t.contains(t.pipit { "sim", "game.lua", "--ticks", 1, status = 1 }.stderr, "no sound file is named 'gone.wav'")
  t.write("game.lua", 'on("draw", function() print((pcall(draw.image, "gone.png", 0, 0))) end)')
  t.contains(t.pipit { "sim", "game.lua", "--ticks", 1, "--screenshot", "shot.png" }.stderr, "false")
end)
