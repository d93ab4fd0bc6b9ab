-- How a game's files find one another.
local t = require "support"
local mods = require "support.mods"

local function printed(game, ...)
  return t.ok { "sim", game, "--ticks", 1, ... }.stderr
end

t.case("stacked mods all act, weakest first, and one that is named twice runs once", function()
  for _, name in ipairs { "a", "b" } do
    t.write(name .. ".lua", ('extends "flappy" on("tick", function() print %q end)'):format(name))
  end
  t.write("adds.lua", 'on("tick", function() print("adds", tunable "gravity") end)')
  t.equal(printed("a.lua", "--mod", "adds.lua", "--mod", "b.lua"), "a\nadds\t0.42\nb\n")
  t.equal(printed("flappy", "--mod", "b.lua", "--mod", "a.lua"), "b\na\n")
  t.equal(printed("a.lua", "--mod", "a.lua"), "a\n")
end)

t.case("any two of the gallery's variants stack", function()
  local variants = {}
  for _, game in ipairs(t.json { "list" }.games) do
    variants[#variants + 1] = game.kind == "variant" and game.name or nil
  end
  t.truthy(#variants >= 8, "the gallery")
  for index, game in ipairs(variants) do
    for other = index + 1, #variants do mods.hash(game, "--mod", variants[other]) end
  end
end)

t.case("a mod that needs what the game lacks says so", function()
  t.matches(mods.refusal("ball", "--mod", "coins"), "coins.lua:%d+: .*no pipes")
end)

t.case("each game has its own modules, which run once", function()
  t.write("base/main.lua", 'game {} print(require "lib.name")')
  t.write("base/lib/name.lua", 'return "base"')
  t.write("mine/main.lua", 'extends "../base" print(require "lib.name", require "lib/name.lua")')
  t.write("mine/lib/name.lua", 'print "loading" return "mine"')
  t.equal(printed "mine", "base\nloading\nmine\tmine\n")
end)

t.case("an error names the file of the chain that holds it", function()
  t.write("base/main.lua", 'extends "flappy"\nrequire "part"')
  t.write("base/part.lua", '\n\non("tick", function() error "here" end)')
  t.contains(mods.refusal(t.write("mine/main.lua", 'extends "../base"')), "part.lua:3: here")
  t.matches(mods.refusal(t.write("mine/main.lua", '\nextends("flappy", { gravty = 1 })')), "main.lua:2: .*'gravity'")
end)

t.case("the strongest picture of a name is the one that shows", function()
  local function picture(game, ...)
    t.ok { "sim", game, "--ticks", 1, "--screenshot", "shot.png", ... }
    return t.read "shot.png"
  end
  for name, art in pairs { base = "night", mine = "classic", same = "classic" } do
    t.write(name .. "/main.lua", name == "mine" and 'extends "../base"' or 'extends "flappy"')
    t.write(name .. "/bird.png", mods.asset(art .. "/bird.png"))
  end
  t.truthy(picture "base" ~= picture "flappy" and picture "base" ~= picture "same", "each differs")
  t.truthy(picture "mine" == picture "same", "a variant's wins")
  t.truthy(picture("same", "--mod", "base") == picture "base", "a mod's wins")
end)

t.case("saving any file of the chain reloads", function()
  local files = {
    t.write("base/main.lua", 'extends "flappy" require "part" print("base", read "data.txt", 1)'),
    t.write("base/part.lua", 'print("part", 1)'),
    t.write("base/data.txt", "1"),
    t.write("mine/main.lua", 'extends "../base" print("mine", 1)'),
    t.write("mod.lua", 'extends "flappy" print("mod", 1)'),
  }
  local job = t.start { t.executable, "mine", "--mod", "mod.lua", env = { SDL_VIDEODRIVER = "dummy" } }
  t.wait_for("the first load", function() return job:stderr():find "mod\t1" end)
  for index, file in ipairs(files) do
    t.edit(file, "1", "777" .. index)
    t.wait_for("a reload for " .. file, function() return job:stderr():find("777" .. index) end)
  end
end)
