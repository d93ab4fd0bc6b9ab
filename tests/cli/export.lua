-- `pipit export`, with stand-ins for the templates. The real ones are tried where they are built.
local t = require "support"
local exports = require "support.exports"
local mods = require "support.mods"

local GAME = [[
game { title = %q, size = { 200, 100 } }
local level = read "levels/first.txt"
body("hero", { x = 20, y = 20, sprite = "hero.png" })
on("tick", function() if game.tick == 99999 then sound("cheer" .. 2 .. ".wav") end end)
]]

local function write_game(title)
  t.write("mine/main.lua", GAME:format(title or "Mine"))
  t.write("mine/levels/first.txt", "#")
  t.write("mine/hero.png", mods.asset "flappy/dazed.png")
  t.write("mine/cheer2.wav", mods.asset "flappy/flap.wav")
end

local function names_in(zip)
  return t.run { "unzip", "-Z1", zip, status = 0 }.stdout
end

local function attachment(game, ...)
  exports.run { "export", game, "--for", "web", "-o", "page.html", ... }
  t.write("game.base64", t.matches(t.read "page.html", "<script>(.*)</script>"))
  return t.write("attached.zip", t.run { "base64", "-d", "game.base64", status = 0 }.stdout)
end

t.case("an export has the game's files, and nothing of its author's", function()
  write_game()
  for _, name in ipairs { ".secret", ".git/config", "notes.txt", "marks.csv", "hero.xcf", "LICENSE" } do
    t.write("mine/" .. name, "private")
  end
  t.ok { "sim", "mine", "--ticks", 1, "--record", "mine/run.json" }
  local zip = attachment "mine"
  t.equal(names_in(zip):gsub("game/pipit.json\n", ""):gsub("\n", " "),
    "pipit.json game/LICENSE game/cheer2.wav game/hero.png game/levels/first.txt game/main.lua ")
  t.lacks(t.run { "unzip", "-p", zip, status = 0 }.stdout, t.path ".":gsub("/%.$", ""))
end)

t.case("an export has a map from Tiled, with its tileset and picture", function()
  local tiled = require "support.tiled"
  tiled.game(tiled.layer("ground", { 1, 2, 3 }))
  local image, zip = tiled.picture(), attachment "main.lua"
  t.run { "rm", "-r", "maps", "sets", "art", status = 0 }
  t.ok { "sim", zip, "--ticks", 1, "--screenshot", "exported.png" }
  t.equal(t.image("exported.png"):changed(image), 0)
end)

t.case("a name that is put together in play is found, and what only lies nearby is not", function()
  t.write("Downloads/mine.lua",
    'game {}\non("tick", function() if game.tick < 0 then sound(string.format("tone%d.wav", 2)) end end)')
  for _, name in ipairs { "tone2.wav", "20250101.wav", "tick.mp3", "tones.wav" } do
    t.write("Downloads/" .. name, mods.asset "flappy/flap.wav")
  end
  t.equal(names_in(attachment "Downloads/mine.lua"), "pipit.json\ngame/mine.lua\ngame/tone2.wav\n")
  t.write("mine/main.lua", 'game {}\nif tunable("hard", false) then read("levels/" .. 2 .. ".json") end')
  t.write("mine/levels/2.json", "{}")
  t.ok { "sim", "mine", "--ticks", 1, "--record", "mine/levels/run.json" }
  t.equal(names_in(attachment "mine"), "pipit.json\ngame/levels/2.json\ngame/main.lua\n")
end)

t.case("a shipped game brings its own art, and not that of the others", function()
  local names = names_in(attachment "coins")
  for _, name in ipairs { "scripts/coins.lua", "scripts/flappy.lua", "gallery/coin.png", "flappy/medal.wav" } do
    t.contains(names, name)
  end
  for _, name in ipairs { "doodle", "wasp", "hopper", "meta/", "covers/" } do t.lacks(names, name) end
end)

t.case("the same game gives the same bytes", function()
  write_game()
  for _, name in ipairs { "a.tar.gz", "b.tar.gz" } do exports.run { "export", "mine", "--for", "linux", "-o", name } end
  t.truthy(t.read "a.tar.gz" == t.read "b.tar.gz")
end)

t.case("a title stays text in a page", function()
  write_game '</script></title>"&{{PIPIT_GAME}}'
  attachment "mine"
  t.equal(t.matches(t.read "page.html", "^<title>(.-)</title>"),
    "&#60;/script&#62;&#60;/title&#62;&#34;&#38;{{PIPIT_GAME}}")
end)

t.case("a title stays text in a file's name", function()
  local names = { ["../../up"] = "up", ["a/b\\c:d\ne"] = "a b c d e", con = "_con", ["..."] = "Game",
    ["-rf $(x)"] = "rf (x)", ["Vögel 鳥"] = "Vögel 鳥", ["x\u{202E}gnp."] = "x gnp", [("é"):rep(100)] = ("é"):rep(32) }
  for title, name in pairs(names) do
    write_game(title)
    t.equal(exports.run { "export", "mine", "--for", "linux" }.stdout, name .. "-linux.tar.gz\n")
    t.equal(t.run { "tar", "--quoting-style=literal", "-tf", name .. "-linux.tar.gz", status = 0 }.stdout,
      ("%s/%s\n%s/NOTICES.txt\n"):format(name, name, name))
  end
end)

t.case("a game that fails its check, or names a file from elsewhere, replaces nothing", function()
  local function refusal()
    local result = exports.run { "export", "mine", "--for", "web", "-o", t.write("page.html", "old"), status = 1 }
    t.equal(t.read "page.html", "old")
    return result.stderr
  end
  write_game()
  t.edit("mine/main.lua", "if game.tick == 99999 then", "if game.tick == 50 then error 'late'")
  t.matches(refusal(), "pipit check.*main.lua:4: late")
  write_game()
  t.edit("mine/main.lua", "local level", 'local _ = "far.txt"; local level')
  t.run { "ln", "-s", t.path(t.write("far.txt", "")), "mine/far.txt", status = 0 }
  t.matches(refusal(), "would lack.*far.txt")
  t.run { "rm", "mine/far.txt", "mine/hero.png", status = 0 }
  t.contains(refusal(), "hero.png")
  t.write("data/pipit/pictures/hero.png", mods.asset "flappy/dazed.png")
  t.contains(refusal(), "hero.png")
end)

t.case("a wrong command line is named as that", function()
  write_game()
  t.contains(exports.run { "export", "mine", status = 2 }.stderr, "--for web")
  t.contains(exports.run { "export", "mine", "--for", "windows", "-o", "mine.exe", status = 2 }.stderr, "is a .zip")
  t.contains(exports.run { "export", "mine", "--for", "web", "-o", "mine.zip", status = 2 }.stderr, "is a .html")
  t.ok { "pack", "mine", "-o", "mine.zip" }
  t.contains(exports.run { "export", "mine.zip", "--for", "linux", "-o", "mine.zip", status = 2 }.stderr, "mine.zip")
  t.contains(exports.run { "export", "mine", "--for", "windows", status = 1 }.stderr, "./run export")
end)

t.case("pack refuses an export's ending", function()
  t.contains(t.ok { "pack", "flappy", "-o", "dash.html", status = 2 }.stderr, "pipit export GAME --for web")
  t.contains(t.ok { "pack", "flappy", "-o", "dash.EXE", status = 2 }.stderr, "pipit export GAME --for windows")
  t.equal(t.exists "dash.html" or t.exists "dash.EXE", false)
end)

t.case("a Windows program gets the game's name and icon, and keeps its manifest", function()
  exports.add_windows_template()
  write_game 'Vögel: "🐦"'
  t.write("mine/icon.png", mods.asset "gallery/shield.png")
  exports.run { "export", "mine", "--for", "windows", "-o", "mine.zip" }
  t.run { "unzip", "mine.zip", env = { LC_ALL = "C.UTF-8" }, status = 0 }
  local program = "Vögel 🐦/Vögel 🐦.exe"
  local function resource(kind)
    return t.run { "wrestool", "-x", "--raw", "--type=" .. kind, program, status = 0 }.stdout
  end
  t.equal(resource(24), "<the manifest/>")
  t.contains(resource(16), ("ProductName\0\0V\xF6gel: \""):gsub(".", "%0\0") .. "\x3D\xD8\x26\xDC")
  t.run { "wrestool", "-x", "--type=14", "-o", "game.ico", program, status = 0 }
  local icons = t.run { "icotool", "-l", "game.ico", status = 0 }.stdout
  t.equal(icons:gsub("[^\n]*width=(%d+)[^\n]*", "%1"), "16\n32\n48\n256\n")
  t.contains(t.read "Vögel 🐦/NOTICES.txt", "notices")
end)
