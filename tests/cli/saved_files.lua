-- Files as people really save them give the same game, or a message that names the cause.
local t = require "support"
local mods = require "support.mods"

local FILES = {
  ["main.lua"] = '-- Mine.\nextends("flappy", {\n  gravity = 0.5,\n})\nlocal bird = body "bird"\n'
    .. 'bird.sprite = "art/owl.png"\n'
    .. 'bird.x = require "lib.place" + read "data.json".x + #read "rows.txt":match "^..\\n.."\n',
  ["lib/place.lua"] = "return #[[\nab\ncd]] -- a line break is one character\n",
  ["data.json"] = '{\n  "x": 100\n}\n',
  ["rows.txt"] = "##\n##\n",
}

local function entries(prefix, change)
  local list = { { prefix .. "art/owl.png", mods.asset "night/bird.png" } }
  for name, text in pairs(FILES) do list[#list + 1] = { prefix .. name, change and (change(text)) or text } end
  return list
end

local function folder(name, change)
  for _, entry in ipairs(entries(name .. "/", change)) do t.write(entry[1], entry[2]) end
  return name
end

local function outcome(game)
  return { mods.hash(game, "--screenshot", "shot.png"), t.read "shot.png" }
end

local clean

local function same(game)
  clean = clean or outcome(folder "clean")
  local got = outcome(game)
  t.equal(got[1], clean[1], game)
  t.truthy(got[2] == clean[2], game .. " looks the same")
end

t.case("a byte-order mark, other line ends and no last newline", function()
  same(folder("bom", function(text) return "\239\187\191" .. text end))
  same(folder("crlf", function(text) return text:gsub("\n", "\r\n") end))
  same(folder("cr", function(text) return text:gsub("\n", "\r") end))
  same(folder("unended", function(text) return text:sub(1, -2) end))
  t.edit(folder "shebang" .. "/main.lua", "-- Mine.", "#!/usr/bin/env pipit")
  same "shebang"
end)

t.case("spaces and other letters in paths", function()
  same(folder "Mes jeux/小鳥 é 100%s" .. "/")
  t.ok { "pack", "Mes jeux/小鳥 é 100%s" }
  same "小鳥 é 100%s.zip"
end)

t.case("backslashes and the wrong letter case in a name", function()
  same(folder("slashes", function(text) return text:gsub("art/owl", "art\\\\owl") end))
  same(folder("dotted", function(text) return text:gsub("art/owl", "./art/owl") end))
  same(folder("case", function(text) return text:gsub("art/owl.png", "Art/OWL.Png"):gsub("lib.place", "Lib.Place") end))
  os.rename(folder "capital" .. "/main.lua", "capital/Main.LUA")
  same "capital"
end)

t.case("accents as a Mac stores them, and in the other case", function()
  local function accented(text) return text:gsub("art/owl", "art/h\u{E9}ron") end
  for name, stored in pairs { decomposed = "he\u{301}ron.png", capital = "H\u{C9}RON.png" } do
    os.rename(folder(name, accented) .. "/art/owl.png", name .. "/art/" .. stored)
    same(name)
  end
  os.rename(folder("unaccented", accented) .. "/art/owl.png", "unaccented/art/heron.png")
  t.contains(mods.refusal "unaccented", "no image file is named")
end)

t.case("zips from macOS and Windows", function()
  local mac = entries "My Game/"
  for _, litter in ipairs { "My Game/", "My Game/.DS_Store", "__MACOSX/My Game/._main.lua" } do
    mac[#mac + 1] = { litter, "" }
  end
  same(mods.zip("mac.zip", mac))
  local windows = entries "outer/inner/"
  for _, entry in ipairs(windows) do entry[1] = entry[1]:gsub("/", "\\"):upper() end
  same(mods.zip("WINDOWS.ZIP", windows))
  same(mods.zip("dotted.zip", entries "./"))
end)

t.case("UTF-16 is named", function()
  for name in pairs(FILES) do
    for _, form in ipairs { { "\255\254", "%0\0" }, { "\254\255", "\0%0" }, { "", "%0\0" } } do
      t.write(folder "mine" .. "/" .. name, form[1] .. FILES[name]:gsub(".", form[2]))
      t.matches(mods.refusal "mine", name:gsub("%p", "%%%0") .. ".*UTF%-16")
    end
  end
end)

local function mistyped(file, old, new)
  t.edit(folder "mine" .. "/" .. file, old, new)
  return mods.refusal "mine"
end

t.case("curly quotes and non-breaking spaces are named", function()
  t.matches(mistyped("main.lua", '"flappy"', "“flappy”"), "main.lua:2: .*curly quote")
  t.matches(mistyped("main.lua", '"bird"', "‘bird’"), "main.lua:5: .*curly quote")
  t.matches(mistyped("main.lua", "  gravity", "\194\160 gravity"), "main.lua:3: .*non%-breaking space")
  t.matches(mistyped("data.json", '"x"', "“x”"), "data.json:2: .*curly quote")
end)

t.case("a decimal comma is named", function()
  t.matches(mistyped("main.lua", "0.5", "0,5"), "main.lua:%d: .*comma")
  t.matches(mistyped("main.lua", "local bird", 'tunable("wind", 0,5)\nlocal bird'), "main.lua:5: .*comma")
  t.matches(mistyped("main.lua", "local bird", 'tunable("wind", 0,5, { max = 1 })\nlocal bird'), "main.lua:5: .*comma")
  t.matches(mistyped("main.lua", "local bird", 'body("bird", { hit_scale = 0,5 })\nlocal bird'), "main.lua:5: .*comma")
  t.matches(mistyped("data.json", "100", "100,5"), "data.json:2: .*comma")
  t.contains(t.ok { "sim", "flappy", "--ticks", 1, "--set", "gravity=0,5", status = 2 }.stderr, "with a point")
end)

t.case("an editor's rich text, and a hidden .txt ending, are named", function()
  t.write("notepad/main.lua.txt", FILES["main.lua"])
  t.contains(mods.refusal "notepad", "main.lua.txt")
  t.contains(mods.refusal(t.write("textedit.lua", "{\\rtf1\\ansi\n\\f0 game \\{\\}}")), "rich text")
end)
