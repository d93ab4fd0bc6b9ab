-- Small maps in Tiled's XML, for tests.
local t = require "support"

local tiled = {}

-- Tiles 1 to 6 are 8 pixels square. The fifth is magenta, which stands for nothing, and the sixth is white with a red
-- top left pixel and a blue one to the right of it.
tiled.COLOURS = { "#ff0000", "#00ff00", "#0000ff", "#ffff00" }

local TILESET = [[<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="tiles" tilewidth="8" tileheight="8" spacing="2" margin="1" tilecount="6" columns="3">
 <image source="../art/tiles.png" trans="ff00ff" width="30" height="20"/>
 <tile id="0" type="rock"><properties><property name="solid" type="bool" value="true"/></properties></tile>
 <tile id="1"><properties><property name="solid" value="top"/><property name="grip" type="float" value="0.5"/>
  </properties></tile>
 <tile id="3"><animation><frame tileid="3" duration="100"/><frame tileid="2" duration="50"/></animation></tile>
</tileset>
]]

--- Writes sets/tiles.tsx and art/tiles.png.
function tiled.tileset()
  t.write("art/.keep", "")
  t.run { status = 0, "convert", "-size", "30x20", "xc:#808080", "+antialias",
    "-fill", "#f00", "-draw", "rectangle 1,1 8,8", "-fill", "#0f0", "-draw", "rectangle 11,1 18,8",
    "-fill", "#00f", "-draw", "rectangle 21,1 28,8", "-fill", "#ff0", "-draw", "rectangle 1,11 8,18",
    "-fill", "#f0f", "-draw", "rectangle 11,11 18,18", "-fill", "#fff", "-draw", "rectangle 21,11 28,18",
    "-fill", "#f00", "-draw", "point 21,11", "-fill", "#00f", "-draw", "point 22,11", "PNG24:art/tiles.png" }
  t.write("sets/tiles.tsx", TILESET)
end

--- A layer of 4 by 3 tiles. Those that `tiles` leaves out are empty.
function tiled.layer(name, tiles, attributes, inside)
  local all = {}
  for i = 1, 12 do all[i] = tiles[i] or 0 end
  return ('<layer name="%s" width="4" height="3" %s>%s<data encoding="csv">\n%s\n</data></layer>\n')
    :format(name, attributes or "", inside or "", table.concat(all, ","))
end

--- The text of a map for the folder maps/.
function tiled.map(layers)
  return [[<?xml version="1.0" encoding="UTF-8"?>
<map version="1.8" orientation="orthogonal" renderorder="right-down" width="4" height="3" tilewidth="8" tileheight="8">
<tileset firstgid="1" source="../sets/tiles.tsx"/>
]] .. layers .. "</map>\n"
end

--- Writes a game whose `level` has those layers, and gives its name.
function tiled.game(layers, script)
  if not t.exists "sets/tiles.tsx" then tiled.tileset() end
  t.write("maps/level.tmx", tiled.map(layers))
  return t.write("main.lua", 'local level = map("level", { file = "maps/level.tmx" })\n' .. (script or ""))
end

--- The picture of the game in this folder after that many ticks.
function tiled.picture(ticks, ...)
  t.ok { "sim", "main.lua", "--ticks", ticks or 1, "--screenshot", "out.png", ... }
  return t.image "out.png"
end

return tiled
