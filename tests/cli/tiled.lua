-- Maps from Tiled: how they look, what is solid, and the bodies that their objects make.
local t = require "support"
local tiled = require "support.tiled"

local layer = tiled.layer
local SCREEN = 'game { size = { 32, 24 }, background = "#000", pixelated = true }\n'
local RED, GREEN, BLUE, YELLOW = table.unpack(tiled.COLOURS)
local ACROSS, DOWN, DIAGONAL = 1 << 31, 1 << 30, 1 << 29

local function shown(layers, script, ticks)
  tiled.game(layers, SCREEN .. (script or ""))
  return tiled.picture(ticks)
end

local function printed(layers, script, ticks, ...)
  local said = t.ok { "sim", tiled.game(layers, script), "--ticks", ticks or 1, ... }.stderr
  return (said:gsub("%.0%f[%D]", ""):gsub("%s+", " "):gsub(" $", ""))
end

local function objects(text, attributes)
  return ('<objectgroup name="things" %s>\n%s</objectgroup>\n'):format(attributes or "", text)
end

local function property(name, value, type)
  return ('<properties><property name="%s" type="%s" value="%s"/></properties>'):format(name, type or "string", value)
end

-- Looks.

t.case("a map needs no other declaration, and has its own background unless the game has one", function()
  tiled.game(layer("ground", { 1, 2, 3 }))
  t.edit("maps/level.tmx", "<map ", '<map backgroundcolor="#123456" ')
  local image = tiled.picture()
  for index = 1, 3 do t.equal(image:count(tiled.COLOURS[index], { index * 8 - 8, 0, 8, 8 }), 64) end
  t.equal(image:pixel(100, 100), "#123456")
  t.write("main.lua", t.read "main.lua" .. SCREEN)
  t.equal(tiled.picture():pixel(20, 20), "#000000")
end)

t.case("each of the eight flips puts a tile's corner where Tiled does", function()
  local flips = {
    { 0, 0, 0, 1, 0 }, { ACROSS, 7, 0, 6, 0 }, { DOWN, 0, 7, 1, 7 }, { ACROSS | DOWN, 7, 7, 6, 7 },
    { DIAGONAL, 0, 0, 0, 1 }, { DIAGONAL | ACROSS, 7, 0, 7, 1 }, { DIAGONAL | DOWN, 0, 7, 0, 6 },
    { DIAGONAL | ACROSS | DOWN, 7, 7, 7, 6 },
  }
  local tiles = {}
  for i, flip in ipairs(flips) do tiles[i] = 6 | flip[1] end
  local image = shown(layer("ground", tiles))
  for i, flip in ipairs(flips) do
    local x, y = (i - 1) % 4 * 8, (i - 1) // 4 * 8
    t.equal({ image:pixel(x + flip[2], y + flip[3]), image:pixel(x + flip[4], y + flip[5]) }, { RED, BLUE }, i)
  end
end)

t.case("groups pass on their opacity, offset and visibility, and the clear colour shows what is behind", function()
  local image = shown(layer("back", { 3, 3 }) .. layer("clear", { 5 }) ..
    '<group opacity="0.5" offsetx="8">' .. layer("faint", { [5] = 6 }, 'opacity="0.5" offsety="8"') .. "</group>" ..
    '<group visible="0">' .. layer("hidden", { 2, 2 }) .. "</group>" .. layer("tinted", { [4] = 6 },
      'tintcolor="#00ff00"'))
  t.equal({ image:count(BLUE), image:pixel(12, 20), image:pixel(28, 4) }, { 128, "#404040", GREEN })
end)

t.case("an animated tile keeps to each frame's time", function()
  for ticks, colour in pairs { [5] = YELLOW, [7] = BLUE, [10] = YELLOW } do
    t.equal(shown(layer("water", { 4 }), nil, ticks):pixel(4, 4), colour, ticks)
  end
end)

t.case("a picture repeats, and parallax is counted from the middle of the view", function()
  local image = shown('<imagelayer repeatx="1" offsety="4"><image source="../art/tiles.png"/></imagelayer>')
  t.equal({ image:pixel(1, 5), image:pixel(31, 5), image:pixel(1, 2) }, { RED, RED, "#000000" })
  image = shown(layer("far", { 3 }, 'parallaxx="0.5"'), "camera { x = 32, right = 100 }")
  t.equal(image:count(BLUE, { 0, 0, 8, 8 }), 64)
end)

t.case("bodies are drawn where their layer is, and look like their tile if they have no sprite", function()
  local image = shown(layer("back", { 3, 3 }) ..
    objects '<object id="1" type="gem" gid="2" y="8" width="16" height="8"/>' ..
    layer("front", { 4 }), 'kind("gem", {})')
  t.equal({ image:count(YELLOW), image:count(GREEN), image:count(BLUE) }, { 64, 64, 0 })
end)

-- Play.

t.case("a property makes a tile, a layer or an object solid", function()
  local floor = { [9] = 3, [10] = 3 }
  for layers, rest in pairs {
    [layer("rock", { [9] = 1 })] = 14, [layer("ledge", { [9] = 2 })] = 14, [layer("water", floor)] = 50,
    [layer("all", floor, 'visible="0"', property("solid", "true", "bool"))] = 14,
    [layer("none", { [9] = 1 }, "", property("solid", "false", "bool"))] = 50,
    [layer("far", { [9] = 1 }, 'parallaxx="0.5"')] = 50,
    ["<group>" .. property("Solid", "true", "bool") .. layer("inner", floor) .. "</group>"] = 14,
    [objects(property("solid", "top") .. '<object id="1" x="0" y="21" width="9" height="3"/>')] = 19,
  } do
    t.equal(printed(layers, [[local ball = body("ball", { x = 4, size = 4, gravity = 1, floor = 50 })
      on("tick", function() if game.tick == 20 then print(ball.y) end end)]], 20), tostring(rest), layers)
  end
end)

t.case("an object's class makes a body, with its properties, and the script can read the rest", function()
  t.write("maps/bat.tx", '<template><tileset firstgid="1" source="../sets/tiles.tsx"/><object type="bat" gid="3" ' ..
    'width="8" height="8">' .. property("vx", 2, "float") .. "</object></template>")
  t.equal(printed(property("music", "../calm.ogg", "file") .. objects([[
    <object id="4" class="Hero" x="10" y="4" width="8" height="8"/>
    <object id="2" type="bat" x="8" y="8" width="4" height="6">]] .. property("lives", 7, "int") .. [[</object>
    <object id="3" template="bat.tx" x="16" y="16">]] .. property("color", "#80ff0000", "color") .. [[</object>
    <object id="5" name="route" type="path" x="1" y="2"><polyline points="0,0 4,-1.5"/></object>
    <object id="6" name="sign"><properties><property name="words">one
two &amp; three</property></properties><point/></object>]]), [[
    local hero = body("hero", { size = { 4, 12 } })
    kind("bat", { fields = { lives = 1 } })
    on("enter", function()
      print(hero.x, hero.y, hero.width, level:properties().music)
      for _, bat in ipairs(bodies "bat") do print(bat.x, bat.y, bat.height, bat.vx, bat.lives, bat.color) end
      print(#level:objects(), level:objects("sign")[1].properties.words, table.unpack(level:objects("path")[1].points))
    end)]]),
    "14 6 4 calm.ogg 10 11 6 0 7 #ffffff 20 12 8 2 1 #ff000080 5 one two & three 1 2 5 0.5")
end)

t.case("a tile is read and set by its class or its number", function()
  t.equal(printed(layer("back", { 3, 3, 2 }) .. layer("front", { 1 }), [[on("tick", function()
    print(level:tile(0, 0), level:tile(0, 0, "back"), level:tile(8, 0), level:tile(0, 8), level:properties(16, 0).grip)
    print(level:set(0, 0, ".", "front"), level:set(8, 0, "rock", "front"), level:set(99, 0, 2, "back"))
    print(level:tile(0, 0), level:tile(8, 0), (level:tile(-1, 0)))
  end)]]), "rock 3 3 . 0.5 true true false 3 rock nil")
end)

t.case("an infinite map keeps its places", function()
  tiled.game([[<layer name="a"><data encoding="csv"><chunk x="-2" y="-1" width="2" height="1">1,2</chunk>
    <chunk x="2" y="1" width="2" height="1">3,4</chunk></data></layer>]],
    'on("tick", function() print(level.x,\z
      level.columns, level:tile(-16, -8), level:tile(16, 8), level:tile(0, 0)) end)')
  t.edit("maps/level.tmx", "<map ", '<map infinite="1" ')
  t.equal(t.ok { "sim", ".", "--ticks", 1 }.stderr, "-16.0\t6\trock\t3\t.\n")
end)

t.case("an edit of the map moves, adds and removes only the objects that changed", function()
  local function coins(...)
    local text = ""
    for _, coin in ipairs { ... } do
      text = text .. ('<object id="%d" type="coin" x="%d">%s</object>'):format(coin[1], coin[2],
        property("worth", coin[3] or 1, "int"))
    end
    return layer("ground", {}) .. objects(text)
  end
  local script = [[kind("coin", { fields = { worth = 0 } }) on("tick", function()
    if game.tick == 1 then bodies("coin")[1]:remove() level:set(0, 0, 2) end
    for _, coin in ipairs(game.tick == 3 and bodies "coin" or {}) do print(coin.x, coin.worth) end
    if game.tick == 3 then print(level:tile(0, 0)) end
  end)]]
  t.write("maps/edited.tmx", tiled.map(coins({ 1, 10 }, { 2, 25, 5 }, { 4, 40 }, { 5, 50 })))
  t.write("edited.txt", (t.read(tiled.game("", script)):gsub("level.tmx", "edited.tmx")))
  local said = printed(coins({ 1, 10 }, { 2, 20 }, { 3, 30 }, { 4, 40 }), script, 3, "--input",
    t.write("input.txt", "2 reload edited.txt\n"), "--record", "run.json")
  t.matches(said, "25 5 40 1 50 1 2$")
  t.run { "rm", "-r", "maps", "sets", "art" }
  t.ok { "replay", "run.json", "--verify" }
end)

t.case("a pack holds a map with its tilesets and pictures, and maps that are not loaded yet", function()
  local image = shown(layer("ground", { 1, 2, 3, 6 }))
  t.write("maps/later.tmj", "{}")
  t.ok { "pack", ".", "-o", "../packed.zip" }
  t.run { "rm", "-r", "maps", "sets", "art" }
  t.ok { "sim", "../packed.zip", "--ticks", 1, "--screenshot", "packed.png" }
  t.equal(t.image("packed.png"):changed(image), 0)
  t.contains(t.read "../packed.zip", "maps/later.tmj")
end)

t.case("the examples in docs/maps.md play", function()
  local next_example = t.read(t.root .. "/docs/maps.md"):gmatch "```lua\n(.-)```"
  tiled.game(layer("ground", { [9] = 1 }) .. objects('<object id="1" type="hero" x="4"/>' ..
    '<object id="2" type="coin" gid="4" y="16" width="8" height="8">' .. property("worth", 5, "int") .. "</object>"))
  t.equal(t.json { "sim", t.write("main.lua", next_example()), "--ticks", 30 }.score, 5)
  t.write("main.lua", next_example())
  t.between(tiled.picture():count "#ffcc00", 64 * 15, 64 * 30)
end)

-- Files.

local function base64(bytes, filter)
  t.write("bytes.bin", bytes)
  return t.run { "sh", "-c", "cat bytes.bin | " .. (filter or "cat") .. " | base64", status = 0 }.stdout
end

t.case("every encoding, in XML and JSON, and however it was saved, gives the same map", function()
  local tiles = { 1, 2, 3, 6 | ACROSS, 0, 0, 4, 0, 0, 0, 0, 1 }
  local clean = shown(layer("ground", tiles))
  local xml, bytes = t.read "maps/level.tmx", string.pack(("<I4"):rep(12), table.unpack(tiles))
  local function encoded(attributes, data) return (xml:gsub('"csv">.-</data', '"base64" ' .. attributes .. ">" ..
    data .. "</data")) end
  local function json(fields)
    fields.type, fields.name = "tilelayer", "ground"
    return t.encode({ orientation = "orthogonal", width = 4, height = 3, tilewidth = 8, tileheight = 8,
      layers = { fields },
      tilesets = { { firstgid = 1, source = "..\\sets\\tiles.tsx" } } }, { indent = true })
  end
  for index, text in ipairs {
    "\u{FEFF}" .. xml, (xml:gsub("\n", "\r\n")), "\n" .. xml, encoded("", base64(bytes)),
    encoded('compression="gzip"', base64(bytes, "gzip")), json { data = tiles }, "\u{FEFF}" .. json { data = tiles },
    (json { data = tiles }:gsub("(%d),", "%1.0,")),
    json { encoding = "base64", compression = "gzip", data = base64(bytes, "gzip"):gsub("\n", "") },
  } do
    t.write("maps/level.tmx", text)
    t.equal(tiled.picture():changed(clean), 0, index)
  end
end)

t.case("a mistake gets one line with the file and the cause", function()
  local layers = layer("ground", { 1, 2 }) .. objects('<object id="9" type="coin" x="1" y="2"/>')
  for _, fault in ipairs {
    { "orthogonal", "isometric", "level.tmx:2: the map is isometric" },
    { "orthogonal", "hexagonal", "level.tmx:2: the map is hexagonal" },
    { '"csv"', '"base64" compression="zstd"', "level.tmx:4: layer 'ground': it is compressed with zstd" },
    { '"csv"', '"base64" compression="zlib"', "layer 'ground': its tiles are damaged" },
    { ' encoding="csv"', "", "level.tmx:4: the tile layer format is XML" },
    { "tiles.tsx", "gone.tsx", "level.tmx:3: there is no file 'sets/gone.tsx'" },
    { "../sets", "../../sets", "level.tmx:3: '../sets/tiles.tsx'" },
    { "../sets/tiles.tsx", "level.tmx", "level.tmx:2: not a tileset" },
    { "1,2,0", "1,7,0", "layer 'ground': tile 7, at 1, 0, is in none of the tilesets" },
    { "1,2,0", "1,2", "fewer tiles than the 12" }, { "1,2,0", "1,2,0,0", "more tiles than the 12" },
    { "1,2,0", "1;2;0", "whole numbers with commas" },
    { "</map>", "", "the XML is damaged or cut off" },
    { "<map ", '<!DOCTYPE map [<!ENTITY a "b">]><map ', "it declares entities" },
    { 'width="4"', 'width="9000000"', "more than the limit of 16777216 tiles" },
    { 'tilewidth="8"', 'tilewidth="eight"', "tilewidth must be a number from 1 to 10000, not 'eight'" },
    { '"ground"', '"ground" offsetx="3"', "layer 'ground' has solid tiles and an offset" },
    { '"coin"', '"coins"', "level.tmx:8: object 9: no body or kind is named 'coins'; did you mean 'coin'?" },
    { 'y="2"/>', ">" .. property("gravty", 1, "int") .. "</object>",
      "level.tmx:8: object 9: 'coin' has no field 'gravty'" },
    { 'y="2"/>', ">" .. property("gravity", "much") .. "</object>", "object 9: gravity must be a number" },
    { "<objectgroup", '<imagelayer><image source="sky.png"/></imagelayer><objectgroup',
      "level.tmx:7: no image file is named 'maps/sky.png'" },
  } do
    tiled.game(layers, 'kind("coin", {})')
    t.edit("maps/level.tmx", fault[1], fault[2])
    local said = t.pipit { "sim", "main.lua", "--ticks", 1, status = 1 }.stderr
    t.contains(said, fault[3])
    t.matches(said, "^[^\n]*\n$")
  end
end)

t.case("a reload with a broken map leaves the game going", function()
  t.write("maps/bad.tmx", (tiled.map(""):gsub("orthogonal", "isometric")))
  t.write("edited.txt", 'map("level", { file = "maps/bad.tmx" })')
  t.matches(printed(layer("ground", { 1 }), 'on("tick", function() print(level:tile(0, 0)) end)', 2, "--input",
    t.write("input.txt", "2 reload edited.txt\n")), "^rock .*bad.tmx:2: the map is isometric.* rock$")
end)
