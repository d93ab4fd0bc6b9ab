local t = require "support"
local mods = require "support.mods"

local HEAVY = 'extends("flappy", { gravity = 0.5 })\n'

local function remove(...)
  t.run { status = 0, "rm", "-r", ... }
end

t.case("a pack plays as its folder did, once the folder is gone", function()
  t.write("mine/main.lua", HEAVY .. 'body("bird").x = require("lib.place") + read("data/more.json").x')
  t.write("mine/lib/place.lua", "return 100")
  t.write("mine/data/more.json", '{ "x": 5 }')
  t.write("mine/bird.png", mods.asset "night/bird.png")
  local hash = mods.hash("mine", "--screenshot", "before.png")
  t.equal(t.ok { "pack", "mine" }.stdout, "mine.zip\n")
  remove "mine"
  t.equal(mods.hash("mine.zip", "--screenshot", "after.png"), hash)
  t.truthy(t.read "before.png" == t.read "after.png", "the same picture")
  t.equal(mods.names_in "mine.zip", { "bird.png", "data/more.json", "lib/place.lua", "main.lua", "pipit.json" })
end)

t.case("a pack holds every base that is not shipped, and unzips to a game too", function()
  t.write("games/first.lua", HEAVY)
  t.write("games/second/main.lua", 'extends("../first", { jump = -8 })')
  t.write("games/third/main.lua", 'extends("../second", { max_fall = 5 })')
  t.write("games/diary.txt", "private")
  local hash = mods.hash "games/third"
  t.ok { "pack", "games/third", "-o", "any name" }
  remove "games"
  t.equal(mods.names_in "any name", { "first.lua", "pipit.json", "second/main.lua", "third/main.lua" })
  t.equal(mods.hash "any name", hash)
  t.write("unzipped/notes.txt", "")
  t.run { "cmake", "-E", "tar", "xf", "../any name", cwd = "unzipped", status = 0 }
  t.equal(mods.hash "unzipped", hash)
end)

t.case("a base that is itself a pack goes in too", function()
  mods.zip("base.zip", { { "wrapper/heavy.lua", HEAVY } })
  t.write("mine/main.lua", 'extends("../base.zip", { jump = -8 })')
  local hash = mods.hash "mine"
  t.ok { "pack", "mine" }
  remove("mine", "base.zip")
  t.equal(mods.hash "mine.zip", hash)
end)

t.case("a lone script takes only what it uses from around it", function()
  t.write("heavy.lua", HEAVY .. 'on("pass", function() sound "ding.wav" end)')
  t.write("ding.wav", mods.asset "flappy/score.wav")
  t.write("holiday.png", mods.asset "night/bird.png")
  t.write("other.lua", HEAVY)
  t.ok { "pack", "heavy.lua" }
  t.equal(mods.names_in "heavy.zip", { "ding.wav", "heavy.lua", "pipit.json" })
end)

t.case("hidden files, files of no use and links that lead out are left out", function()
  t.write("mine/main.lua", HEAVY)
  for name in ("mine/.env mine/.git/config.txt mine/key.pem mine/LICENSE outside/secret.txt"):gmatch "%S+" do
    t.write(name, "x")
  end
  mods.link("../outside/secret.txt", "mine/link.txt")
  mods.link("../outside", "mine/folder")
  mods.link(".", "mine/loop")
  t.contains(t.ok { "pack", "mine", "-o", "mine/out.zip" }.stderr, "left out  key.pem")
  local first = t.read "mine/out.zip"
  t.run { "touch", "-d", "2001-02-03", "mine/main.lua", status = 0 }
  t.ok { "pack", "mine", "-o", "mine/out.zip", env = { TZ = "Asia/Tokyo" } }
  t.equal(mods.names_in "mine/out.zip", { "LICENSE", "main.lua", "pipit.json" })
  t.truthy(t.read "mine/out.zip" == first, "the same bytes again")
end)

t.case("packing overwrites neither the game nor, with a broken game, an earlier pack", function()
  t.write("mine/main.lua", HEAVY)
  t.write("mine/notes.txt", "mine")
  t.ok { "pack", "mine", "-o", "mine/main.lua", status = 2 }
  t.ok { "pack", "mine", "-o", "mine/notes.txt", status = 2 }
  t.equal({ t.read "mine/main.lua", t.read "mine/notes.txt" }, { HEAVY, "mine" })
  t.write("mine.zip", "earlier")
  t.write("mine/main.lua", HEAVY .. "oops(")
  t.contains(t.ok { "pack", "mine", status = 1 }.stderr, "main.lua:2")
  t.equal(t.read "mine.zip", "earlier")
end)

t.case("every shipped game and lesson packs, and plays the same", function()
  for _, game in ipairs(t.json { "list" }.games) do
    t.ok { "pack", game.name, "-o", "out.zip" }
    t.equal(t.json { "sim", "out.zip", "--ticks", 60 }.hash, t.json { "sim", game.name, "--ticks", 60 }.hash, game.name)
    t.equal(t.list ".", { "out.zip" })
  end
end)

t.case("a pack of version 1 still opens, and a newer one is refused", function()
  local sample = t.root .. "/tests/samples/pack-1.zip"
  t.equal(mods.hash(sample), mods.hash("flappy", "--set", "gravity=0.5", "--set", "jump=-8"))
  mods.zip("new.zip", { { "pipit.json", '{"version": 2, "main": "main.lua"}' }, { "main.lua", HEAVY } })
  t.contains(mods.refusal "new.zip", "newer Pipit")
end)

t.case("a damaged pack is named as that", function()
  local whole = t.read(mods.zip("whole.zip", { { "main.lua", HEAVY } }))
  t.contains(mods.refusal(t.write("cut.zip", whole:sub(1, -30))), "cut off")
  t.contains(mods.refusal(t.write("empty.zip", "")), "empty.zip")
  t.contains(mods.refusal(t.write("wrong.zip", (whole:gsub("0%.5", "0.6")))), "damaged")
  t.contains(mods.refusal(mods.zip("none.zip", { { "a.txt", "" } })), "no main.lua")
end)

t.case("a zip that the browser could not unpack is refused here too", function()
  local BZIP2 = string.pack("<I2", 12)
  local whole = t.read(mods.zip("whole.zip", { { "main.lua", HEAVY } }))
  local marked = whole:gsub("(PK\3\4....)..", "%1" .. BZIP2):gsub("(PK\1\2......)..", "%1" .. BZIP2)
  t.contains(mods.refusal(t.write("bzip2.zip", marked)), "main.lua: cannot read: Compression method not supported")
end)
