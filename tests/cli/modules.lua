-- `require`, as other people's libraries use it.
local t = require "support"

local function printed(game) return (t.ok { "sim", game, "--ticks", 1 }.stderr:gsub("%s+", " "):gsub(" $", "")) end

local function write_library_game()
  t.write("g/main.lua", [[game {}
    local dotted, slashed = require "vendor.shapes", require "vendor/other"
    on("tick", function() print(dotted.name, dotted.circle, dotted.square, slashed, dotted.late()) end)]])
  t.write("g/vendor/shapes/init.lua", [[local name = ...
    return { name = name, circle = require(name .. ".circle"), square = require "./square",
             late = function() return require(name .. ".circle") end }]])
  t.write("g/vendor/shapes/circle.lua", 'return "circle+" .. require((...):match "(.-)[^%.]+$" .. "square")')
  t.write("g/vendor/shapes/square.lua", 'return "square+" .. require "../unit"')
  t.write("g/vendor/unit.lua", 'return "unit"')
  t.write("g/vendor/other/init.lua", 'return require((...):gsub("$", ".part"))')
  t.write("g/vendor/other/part.lua", "return ...")
  return "vendor.shapes circle+square+unit square+unit vendor/other.part circle+square+unit"
end

t.case("a library finds its parts by dotted, slashed and relative names", function()
  local expected = write_library_game()
  t.equal(printed "g", expected)
end)

t.case("libraries go into packs, recordings and new games", function()
  local expected = write_library_game()
  t.ok { "pack", "g", "-o", "g.zip" }
  t.ok { "sim", "g", "--ticks", 1, "--record", "run.json" }
  t.ok { "new", "far/away", "--from", "g" }
  t.run { "rm", "-r", "g" }
  t.equal(printed "g.zip", expected)
  t.equal(printed "far/away", expected)
  t.contains(t.ok { "replay", "run.json", "--verify" }.stderr, "vendor/other.part")
end)

t.case("a file runs once, however it is spelt", function()
  t.write("g/main.lua", [[game {}
    for _, name in ipairs { "a.b", "a/b", "a\\b", "./a/b", "a.b.init", "a/b/init.lua", ".a.b" } do require(name) end]])
  t.write("g/a/b/init.lua", 'print "ran"')
  t.equal(printed "g", "ran")
end)

t.case("NAME.lua comes before NAME/init.lua, and both before Lua's own libraries", function()
  t.write("g/main.lua", 'game {} print(require "a", require "math", require "utf8" == utf8)')
  t.write("g/a.lua", 'return "file"')
  t.write("g/a/init.lua", 'return "folder"')
  t.write("g/math/init.lua", 'return "mine"')
  t.equal(printed "g", "file mine true")
end)

t.case("errors name the module's file, and what was looked for", function()
  local function refusal(script)
    t.write("g/main.lua", "game {} " .. script)
    return t.pipit { "sim", "g", "--ticks", 1 }.stderr
  end
  t.write("g/lib/tools/init.lua", '\nerror "broken"')
  t.write("g/lib/up.lua", 'require "../../outside"')
  t.write("outside.lua", "")
  t.contains(refusal 'require "lib.tools"', "lib/tools/init.lua:2: broken")
  t.contains(refusal 'require "lib.none"', "no lib/none.lua or lib/none/init.lua")
  t.contains(refusal 'require "lib.up"', "outside the game's folder")
  t.contains(refusal 'on("tick", function() require "lib.up" end)', "require it at the top")
end)
