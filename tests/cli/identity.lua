-- Saved data belongs to a game, and not to a path.
local t = require "support"
local old_slot = require "support.old_slot"

local NO_WINDOW = { SDL_VIDEODRIVER = "dummy" }
local COUNTER = 'on("tick", function() print("runs", saved("runs", 0)) save("runs", saved("runs", 0) + 1) end)\n'

--- A script that counts its runs. Two with the same `theme` are versions of one game.
local function script(title, theme, lines)
  local parts = { ("game { title = %q }\n"):format(title), COUNTER }
  for line = 1, lines or 30 do parts[#parts + 1] = ("local %s%d = '%s %d'\n"):format(theme, line, theme, line) end
  return table.concat(parts)
end

--- Plays the game once, and gives the number of earlier runs that it found.
local function runs(...)
  local stderr = t.ok { "--frames", 1, "--uncapped", env = NO_WINDOW, ... }.stderr
  return tonumber((t.matches(stderr, "runs\t(%d+)")))
end

local function shell(line) t.run { "sh", "-c", line, status = 0 } end

local function played_once(path, file)
  t.write(file or path .. "/main.lua", script("Dash", "dash"))
  t.equal(runs(path), 0)
end

t.case("saves follow a folder that is moved, renamed and edited", function()
  played_once "mine"
  shell "mkdir games && mv mine games/dash"
  t.write("games/dash/main.lua", script("Dash II", "dash", 40))
  t.equal(runs "games/dash", 1)
  shell "cp -r games/dash other-drive && rm -r games"
  t.equal(runs "other-drive", 2)
  t.equal(t.list "other-drive", { "main.lua" })
end)

t.case("saves follow a lone script that is moved, or saved as a new file", function()
  played_once("dash.lua", "dash.lua")
  shell "mv dash.lua run.lua"
  t.equal(runs "run.lua", 1)
  assert(os.rename(t.write("draft", script("Run", "dash", 35)), "run.lua"))
  t.equal(runs "run.lua", 2)
end)

t.case("another game at the old path starts afresh, and takes nothing away", function()
  played_once "mine"
  shell "mv mine moved"
  t.write("mine/main.lua", script("Other", "dash"))
  t.equal({ runs "mine", runs "moved", runs "mine" }, { 0, 1, 1 })
  shell "rm -r mine"
  t.write("mine/main.lua", script("Other", "stranger"))
  t.equal(runs "mine", 0)
end)

t.case("a second download and a new version keep the saves, whatever computer packed them", function()
  local function release(name, computer)
    t.ok { "pack", "mine", "-o", name, env = { XDG_DATA_HOME = t.path(computer) } }
  end
  t.write("mine/main.lua", script("Dash", "dash"))
  release("mine.zip", "desk")
  shell "cp mine.zip 'mine (1).zip'"
  t.write("mine/main.lua", script("Dash Deluxe", "rewritten"))
  release("mine-2.zip", "laptop")
  t.equal({ runs "mine.zip", runs "mine (1).zip", runs "mine-2.zip" }, { 0, 1, 2 })
end)

t.case("a pack has the saves of the folder or script that it was made from", function()
  played_once "mine"
  t.write("lone.lua", script("Lone", "lone"))
  t.equal(runs "lone.lua", 0)
  t.ok { "pack", "mine" }
  t.ok { "pack", "lone.lua" }
  t.equal({ runs "mine.zip", runs "mine", runs "lone.zip", runs "lone.lua" }, { 1, 2, 1, 2 })
end)

t.case("a pack with no id is known by its contents, and hands its saves to a version with one", function()
  t.write("mine/main.lua", script("Dash", "dash"))
  shell "cmake -E tar cf old.zip --format=zip mine && cp old.zip again.zip"
  t.equal({ runs "old.zip", runs "again.zip" }, { 0, 1 })
  t.ok { "pack", "mine", "-o", "again.zip", env = { XDG_DATA_HOME = t.path "author" } }
  t.equal(runs "again.zip", 2)
end)

t.case("a game that copies another's title and folder name reaches none of its saves", function()
  played_once "mine"
  t.write("stranger/mine/main.lua", script("Dash", "stranger"))
  t.write("twin/main.lua", script("Dash", "dash", 29))
  t.ok { "pack", "stranger/mine", "-o", "mine.zip", env = { XDG_DATA_HOME = t.path "theirs" } }
  shell "mv mine moved"
  t.equal(runs "mine.zip", 0)
  t.equal({ runs "moved", runs "twin", runs "moved" }, { 1, 0, 2 })
end)

t.case("a variant, a copy, a mod and a retitled spin-off each have their own", function()
  played_once "mine"
  t.ok { "pack", "mine" }
  t.ok { "new", "variant", "--from", "mine" }
  t.ok { "new", "copy", "--from", "mine", "--copy" }
  shell "cp -r mine spin-off"
  t.edit("spin-off/main.lua", '"Dash"', '"Crawl"')
  t.write("mod.lua", "")
  t.equal({ runs "variant", runs "copy", runs "spin-off", runs("mine", "--mod", "mod.lua") }, { 0, 0, 0, 0 })
  t.ok { "pack", "spin-off" }
  t.differs(t.decode(t.read "spin-off/pipit.json").id, t.decode(t.read "mine/pipit.json").id)
  t.equal({ runs "spin-off.zip", runs "mine" }, { 1, 1 })
end)

t.case("a game that is rewritten while it plays keeps its saves", function()
  t.write("mine/main.lua", script("Dash", "dash"))
  local job = t.start { t.executable, "mine", env = NO_WINDOW }
  t.wait_for("the first tick", function() return job:stderr():find "runs" end)
  t.write("mine/main.lua", script("Crawl", "crawl"))
  t.wait_for("the reload", function() return job:stderr():find "reloaded" end)
  job:stop()
  t.truthy(runs "mine" > 0)
end)

t.case("what 0.1.0 kept under a path is carried over, once", function()
  t.write("mine/main.lua", script("Dash", "dash"))
  local slot = old_slot("mine", t.path "mine/main.lua")
  t.write("data/pipit/saves/" .. slot .. ".json", '{"version": 1, "bests": {}, "data": {"runs": "41"}}')
  t.write("data/pipit/ghosts/" .. slot .. "-0123456789abcdef.json", t.read(t.root .. "/tests/samples/ghost-1.json"))
  t.equal(runs "mine", 41)
  t.equal(t.list "data/pipit/ghosts"[1], (t.list "data/pipit/saves"[1]:gsub("%.json$", "-0123456789abcdef.json")))
  shell "mv mine moved"
  t.write("mine/main.lua", script("Other", "other"))
  t.equal({ runs "mine", runs "moved" }, { 0, 42 })
end)

t.case("a shipped game's saves stay where 0.1.0 had them", function()
  local memo = t.read(t.root .. "/tests/samples/memo-1.json")
  t.write("data/pipit/unsaved/" .. old_slot("flappy", "flappy") .. ".json", memo)
  t.contains(t.ok { "flappy", "--frames", 2, env = NO_WINDOW }.stderr, "not saved last time")
end)

t.case("a damaged list of games is set aside, and a game that stayed put keeps its saves", function()
  played_once "mine"
  t.write("data/pipit/identities.json", '{"version": 1, "games": [{"id": "../../x"}]}')
  t.equal(runs "mine", 1)
  t.truthy(t.exists "data/pipit/identities.json.damaged-1")
end)

t.case("an id that Pipit did not make is refused", function()
  t.write("mine/main.lua", script("Dash", "dash"))
  for _, id in ipairs { old_slot("flappy", "flappy"), "../x-" .. ("0"):rep(32) } do
    t.write("mine/pipit.json", t.encode { version = 1, main = "main.lua", id = id })
    t.contains(t.pipit { "sim", "mine", "--ticks", 1, status = 1 }.stderr, '"id" is not one that Pipit made')
  end
end)

t.case("a damaged entry of a save is set aside and reported, and the others are kept", function()
  t.write("mine/main.lua", script("Dash", "dash") .. 'print(saved "a", saved "b", saved "c")')
  runs "mine"
  local path = "data/pipit/saves/" .. t.list "data/pipit/saves"[1]
  local data = { runs = "7", a = "{{{", b = ("["):rep(200) .. ("]"):rep(200), c = 5 }
  local damaged = t.encode { version = 1, bests = { x = "high" }, data = data }
  t.write(path, damaged)
  t.contains(t.ok { "mine", "--frames", 1, "--uncapped", env = NO_WINDOW }.stderr, "could not be read")
  t.equal(t.read(path .. ".damaged-1"), damaged)
  t.equal(runs "mine", 8)
end)

t.case("through random moves, edits, packs and swaps of place, each game counts only its own runs", function()
  math.randomseed(5)
  local games = {}
  for index, theme in ipairs { "red", "green", "blue" } do
    games[index] = { theme = theme, path = theme, lines = 30, runs = 1 }
    t.write(theme .. "/main.lua", script("Same title", theme))
    t.equal(runs(theme), 0)
  end
  for step = 1, 24 do
    local game, other = games[math.random(3)], games[math.random(3)]
    local choice, played = math.random(4), nil
    if choice == 1 then
      shell(("cp -r %s place%d && rm -r %s"):format(game.path, step, game.path))
      game.path = "place" .. step
    elseif choice == 2 then
      game.lines = game.lines + math.random(5)
      t.write(game.path .. "/main.lua", script("Same title", game.theme, game.lines))
    elseif choice == 3 then
      played = "pack" .. step .. ".zip"
      t.ok { "pack", game.path, "-o", played }
    elseif other ~= game then
      shell(("mv %s swap && mv %s %s && mv swap %s"):format(game.path, other.path, game.path, other.path))
      game.path, other.path = other.path, game.path
    end
    t.equal(runs(played or game.path), game.runs, "step " .. step)
    game.runs = game.runs + 1
  end
end)
