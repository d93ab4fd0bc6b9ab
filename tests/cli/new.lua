-- `pipit new` and `pipit list`.
local t = require "support"
local mods = require "support.mods"

local function listed()
  local games = {}
  for _, game in ipairs(t.json { "list" }.games) do games[game.name] = game end
  return games
end

t.case("a new variant plays as its base, and each suggested line works", function()
  t.equal(t.ok { "new", "mine" }.stdout, t.path "mine/main.lua\n")
  t.equal(mods.hash "mine", mods.hash "flappy")
  t.write("mine/main.lua", (t.read "mine/main.lua":gsub("\n  %-%- ", "\n  ")))
  t.edit("mine/main.lua", "gravity = 0.42", "gravity = 0.3")
  t.equal(mods.hash "mine", mods.hash("flappy", "--set", "gravity=0.3"))
end)

t.case("it comes with the whole API for an editor", function()
  t.ok { "new", "mine" }
  local library = t.decode(t.read "mine/.luarc.json")["workspace.library"][1]
  local types = t.read("mine/" .. library .. "/pipit.lua")
  for _, name in ipairs(t.list(t.root .. "/scripts/meta")) do
    t.contains(types, t.read(t.root .. "/scripts/meta/" .. name):gsub("^%-%-%-@meta\n", ""), name)
  end
end)

t.case("it takes values from --set, a preset or a code", function()
  local options = { "--preset", "moon", "--set", "flap_mode=add", "--set", "fair=false" }
  t.ok { "new", "set", table.unpack(options) }
  t.ok { "new", "coded", "--from", t.json { "share", "flappy", table.unpack(options) }.code }
  t.equal(mods.hash "set", mods.hash("flappy", table.unpack(options)))
  t.equal(mods.hash "coded", mods.hash "set")
end)

t.case("a base next door is followed, and one far away is brought along", function()
  t.write("here/base/main.lua", 'extends("flappy", { gravity = 0.5 })')
  t.ok { "new", "here/near", "--from", "here/base" }
  t.contains(t.ok { "new", "there/far", "--from", "here/near" }.stderr, "base.zip")
  t.edit("here/base/main.lua", "0.5", "0.6")
  t.equal(mods.hash "here/near", mods.hash("flappy", "--set", "gravity=0.6"))
  t.equal(mods.hash "there/far", mods.hash("flappy", "--set", "gravity=0.5"))
end)

t.case("every shipped game can be extended and copied, and a lesson is always copied", function()
  for name, game in pairs(listed()) do
    local hash = t.json { "sim", name, "--ticks", 30 }.hash
    t.ok { "new", "variants/" .. name, "--from", name }
    t.ok { "new", "copies/" .. name, "--from", name, "--copy" }
    t.equal(t.json { "sim", "variants/" .. name, "--ticks", 30 }.hash, hash, name)
    t.equal(t.json { "sim", "copies/" .. name, "--ticks", 30 }.hash, hash, name)
    t.equal(t.read("copies/" .. name .. "/main.lua"), t.read(game.script))
    t.equal(t.read("variants/" .. name .. "/main.lua") == t.read(game.script), game.kind == "lesson", name)
  end
end)

t.case("nothing is overwritten, and a failure leaves nothing", function()
  t.write("mine/main.lua", "precious")
  t.write("file", "precious")
  t.contains(t.ok { "new", "mine", status = 1 }.stderr, "already exists")
  t.contains(t.ok { "new", "file", status = 1 }.stderr, "already exists")
  t.contains(t.ok { "new", "other", "--from", "flapy", status = 1 }.stderr, "did you mean 'flappy'")
  t.equal({ t.list ".", t.read "mine/main.lua", t.read "file" }, { { "file", "mine" }, "precious", "precious" })
end)

t.case("names and help texts stay text in the new script", function()
  t.write("base.lua", [=[
    game { title = "[[\nerror 'title'" }
    tunable("end", 1, { help = "\rerror 'help'" })
    tunable('a"b', '"..x..\\', { choices = { '"..x..\\', "y" } })
  ]=])
  local name = 'ünï "..error().." \\ name'
  t.ok { "new", name, "--from", "base.lua" }
  t.write(name .. "/main.lua", t.read(name .. "/main.lua"):gsub("\n  %-%- ", "\n  ") .. "print(game.title)")
  t.equal(t.ok { "sim", name, "--ticks", 0 }.stderr, name .. "\n")
end)

t.case("the list has the shipped games, each with a summary and a cover", function()
  local games, text = listed(), t.ok { "list" }.stdout
  for name in ("flappy classic pocket ball platformer volley doodle"):gmatch "%S+" do t.truthy(games[name], name) end
  t.equal({ games.classic.kind, games.classic.extends, games.flappy.title }, { "variant", "flappy", "Flappy" })
  for name, game in pairs(games) do
    t.matches(game.summary, "%w.*[.?!]$", name)
    t.contains(text, game.summary)
    t.truthy(t.exists(("%s/assets/covers/%s.jpg"):format(t.root, name)), "assets/source/build covers makes " .. name)
  end
end)

t.case("the list has the user's own games, and runs none of them", function()
  t.write("near/main.lua", '-- Close \27[2Jby. More.\ngame { title = "Near" } while true do end')
  t.write("settings.lua", "password = 1")
  t.write("data/pipit/games/kept/main.lua", 'extends "flappy"')
  t.write("far/away.lua", 'extends "flappy"')
  t.write("data/pipit/recent.json", (t.read(t.root .. "/tests/samples/recent-1.json"):gsub("/home/me/", t.path "")))
  local own = {}
  for _, game in pairs(listed()) do own[game.title] = game.kind == "own" and game.summary or nil end
  t.equal(own, { Near = "Close \27[2Jby.", kept = "", away = "" })
  t.lacks(t.ok { "list" }.stdout, "\27")
  t.equal(mods.hash "kept", mods.hash "flappy")
end)
