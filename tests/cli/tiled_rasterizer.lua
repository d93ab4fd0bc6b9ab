-- Pipit's picture of a map against tmxrasterizer's, where Tiled is installed.
local t = require "support"
local tiled = require "support.tiled"

local EXAMPLES = "/usr/share/doc/tiled/examples"

if t.run { "sh", "-c", "command -v tmxrasterizer" }.status ~= 0 then
  print "Tiled is not installed, so there is nothing to compare with"
  os.exit(0)
end

local function qt(...) t.run { status = 0, "env", "QT_QPA_PLATFORM=offscreen", "XDG_RUNTIME_DIR=" .. t.path ".", ...
  } end

--- The share of the pixels that differ. `as` is the same map in another file.
local function difference(map, as)
  qt("tmxrasterizer", "--no-smoothing", map, "theirs.png")
  local size = t.run { "convert", "theirs.png", "-background", "black", "-flatten", "-print", "%w, %h",
    "theirs.png" }.stdout
  t.write("main.lua", ('game { size = { %s }, background = "#000", pixelated = true } map { file = %q }'):format(size,
    as or map))
  t.ok { "sim", "main.lua", "--ticks", 1, "--screenshot", "ours.png" }
  local count = t.run { "compare", "-metric", "AE", "-fuzz", "1%", "theirs.png", "ours.png", "null:" }.stderr
  local width, height = size:match "(%d+), (%d+)"
  return tonumber(count) / (width * height)
end

-- The rasteriser outlines shapes as the editor does, and does not load templates.
local function without_shapes(text)
  text = text:gsub("<object [^>]*/>", function(object) return object:find " gid=" and object or "" end)
  return (text:gsub("<object [^>]*[^/]>.-</object>", function(object) return object:find " gid=" and object or "" end))
end

if t.exists(EXAMPLES) then
  -- Objects that are scaled, or lie between two pixels, may be sampled a pixel apart.
  for map, allowed in pairs {
    ["desert.tmx"] = 0, ["perspective_walls.tmx"] = 0, ["sewers.tmx"] = 0, ["rpg/island.tmx"] = 0,
    ["sewer_automap/sewers.tmx"] = 0, ["orthogonal-outside.tmx"] = 0.002, ["sticker-knight/map/sandbox.tmx"] = 0.002,
    ["sticker-knight/map/sandbox2.tmx"] = 0.002, ["sticker-knight/ui/title.json"] = 0.005,
  } do
    t.case("the example " .. map .. " looks as Tiled draws it", function()
      t.run { "sh", "-c", "cp -r " .. EXAMPLES .. "/. . && gunzip -r .", status = 0 }
      t.write(map, without_shapes(t.read(map)))
      t.between(difference(map), 0, allowed)
    end)
  end
end

t.case("flips, groups, tall tiles, pictures and turned objects look as Tiled draws them, in XML and its JSON",
  function()
  math.randomseed(1)
  local function tiles(most)
    local all = {}
    for i = 1, 12 do all[i] = math.random(0, most) | math.random(0, 7) << 29 end
    return all
  end
  for _, order in ipairs { "right-down", "left-up" } do
    tiled.game([[<tileset firstgid="7" name="tall" tilewidth="10" tileheight="20" tilecount="3" columns="3">
      <tileoffset x="-3" y="2"/><image source="../art/tiles.png" width="30" height="20"/></tileset>]] ..
      '<imagelayer><image source="../art/tiles.png" trans="808080"/></imagelayer>' ..
      tiled.layer("tall", { [6] = 7, [7] = 8 | 1 << 29, [11] = 9 | 1 << 31 }) ..
      '<group opacity="0.8">' .. tiled.layer("flipped", tiles(3), 'opacity="0.5"') .. "</group>" ..
      '<objectgroup><object id="1" gid="6" x="8" y="4" width="8" height="8" rotation="90"/>' ..
      '<object id="2" gid="2147483654" x="16" y="24" width="16" height="8"/></objectgroup>')
    t.edit("maps/level.tmx", "right-down", order)
    t.equal(difference "maps/level.tmx", 0, order)
    qt("tiled", "--export-map", "json", "maps/level.tmx", "maps/level.tmj")
    t.equal(difference("maps/level.tmx", "maps/level.tmj"), 0, order)
  end
end)
