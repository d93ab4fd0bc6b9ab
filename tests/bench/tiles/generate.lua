-- lua5.4 generate.lua SIDE: writes one map of three layers here, in each of Tiled's formats. It needs gzip and base64.
-- The ground is full, a third of the next layer has a tile, and a tenth of the last.
local side = math.tointeger(arg[1])
math.randomseed(1)

local function write(path, text) assert(io.open(path, "wb")):write(text):close() end

local function gzipped(tiles)
  local bytes = {}
  for i, tile in ipairs(tiles) do bytes[i] = string.pack("<I4", tile) end
  write("layer.bin", table.concat(bytes))
  return io.popen("gzip < layer.bin | base64 | tr -d '\\n'"):read "a"
end

local csv, gzip, json = {}, {}, {}
for layer, share in ipairs { 1, 1 / 3, 1 / 10 } do
  local tiles = {}
  for i = 1, side * side do tiles[i] = math.random() < share and math.random(64) + (layer == 1 and 0 or 64) or 0 end
  local list, head = table.concat(tiles, ","), ('<layer name="%d"><data encoding='):format(layer)
  csv[layer] = head .. '"csv">' .. list .. "</data></layer>"
  gzip[layer] = head .. '"base64" compression="gzip">' .. gzipped(tiles) .. "</data></layer>"
  json[layer] = ('{ "type": "tilelayer", "name": "%d", "data": [%s] }'):format(layer, list:gsub(",", ", "))
end

local XML = ('<map orientation="orthogonal" width="%d" height="%d" tilewidth="16" tileheight="16">'):format(side,
  side) ..
  '<tileset firstgid="1" source="tiles.tsx"/>%s</map>'
write("tiles.tsx", '<tileset tilewidth="16" tileheight="16" tilecount="128"><image source="tiles.png"/></tileset>')
write(side .. ".tmx", XML:format(table.concat(csv)))
write(side .. "-gzip.tmx", XML:format(table.concat(gzip)))
write(side .. ".tmj", ('{ "orientation": "orthogonal", "width": %d, "height": %d, "tilewidth": 16, "tileheight": 16,' ..
  '"tilesets": [{ "firstgid": 1, "source": "tiles.tsx" }], "layers": [%s] }'):format(side, side, table.concat(json,
    ",")))
