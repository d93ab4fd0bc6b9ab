-- Ember's rooms and tileset, in Tiled's format. The rock's edges and the plants are worked out from these plans.
local output = require "lib.output"

local FOLDER, ROWS = "../scripts/ember/", 23
local LEDGE, THORNS, CRACKED, GRASS, FLOWERS, MUSHROOMS, BUSH, VINES = 33, 34, 35, 36, 38, 39, 40, 41
local PLAIN = { ["="] = LEDGE, ["^"] = THORNS, X = CRACKED }
local PLANTS = { GRASS, GRASS, GRASS, FLOWERS, MUSHROOMS, BUSH, 0, 0, 0, 0 }
-- Each one's class, width and height. It stands on the bottom of its cell.
local OBJECTS = {
  ["@"] = { "fox", 6, 10 }, o = { "spark", 8, 8 }, ["*"] = { "crystal", 12, 12 }, L = { "lantern", 14, 24 },
}

local ROOMS = {
  glade = [[
    ..............................o.........................
    ........................................................
    ............................=====.......................
    ..................o.....................................
    .......................................o................
    ...................................................L....
    ................#####..====...................##########
    ..........o.....#####...............######....##########
    .....@..........######..............######....##########
    #########...##########.......####...######^^^^##########
    #########...##########^^^^^^^####...####################
    #########...#####################...####################
    ########.....####################...####################
    ########.....###################.....###################]],
  gorge = [[
    ...................................########.............
    ..................................###########...........
    ..................................############..........
    ...................................##########...........
    ......................................####..............
    ..............................o........X................
    .......................................X..o........L....
    .......................................X..........######
    ............o...............#################.....######
    ............................#################.....######
    ......................o......###############.......#####
    .............................##############........#####
    ...@.................====....##########.............####
    ########........####..........########..............####
    ########........####..........########..............####
    #######.........####^^^^^^^^^^########..............####
    #######.........######################..............####
    ######...........#####################..............####]],
  summit = [[
    ....................................................L...
    .................................................#######
    ............................................o....#######
    ..................................................######
    ..........................................====....######
    ................................o..................#####
    ..................o...............*..###...........#####
    ....................................#####..........#####
    .....................................####...........####
    ...............*.....................###............####
    .......................####...........#.............####
    ......................######........................####
    ...@..................######........................####
    #######................#####.......................#####
    #######................####^^^.....................#####
    ######.................#######....................######
    ######................#########...................######
    #####.................#########..................#######]],
}

local function grid(plan)
  local rows = {}
  for row in plan:gmatch "%S+" do rows[#rows + 1] = row end
  while #rows < ROWS do table.insert(rows, 1, ("."):rep(#rows[1])) end
  return #rows[1], function(x, y)
    x = math.max(1, math.min(x, #rows[1]))
    return rows[math.max(1, math.min(y, ROWS))]:sub(x, x)
  end
end

local function ground(at, x, y)
  if at(x, y) ~= "#" then return PLAIN[at(x, y)] or 0 end
  local function open(bit, across, down) return at(x + across, y + down) ~= "#" and bit or 0 end
  return 1 + open(1, 0, -1) + open(2, 1, 0) + open(4, 0, 1) + open(8, -1, 0) + 16 * math.random(0, 1)
end

local function plant(at, x, y)
  if at(x, y) ~= "." then return 0 end
  if at(x, y + 1) == "#" then return PLANTS[math.random(#PLANTS)] end
  return at(x, y - 1) == "#" and math.random(3) > 1 and VINES or 0
end

local function layer(id, name, columns, at, choose)
  local lines = {}
  for y = 1, ROWS do
    local cells = {}
    for x = 1, columns do cells[x] = choose(at, x, y) end
    lines[y] = table.concat(cells, ",")
  end
  return (' <layer id="%d" name="%s" width="%d" height="%d">\n  <data encoding="csv">\n%s\n</data>\n </layer>\n')
    :format(id, name, columns, ROWS, table.concat(lines, ",\n"))
end

local function objects(columns, at)
  local lines = {}
  for cell = 0, columns * ROWS - 1 do
    local x, y = cell // ROWS + 1, cell % ROWS + 1
    local class, width, height = table.unpack(OBJECTS[at(x, y)] or {})
    lines[#lines + 1] = class and ('  <object id="%d" type="%s" x="%d" y="%d" width="%d" height="%d"/>\n')
      :format(#lines + 1, class, x * 8 - 4 - width // 2, y * 8 - height, width, height)
  end
  return ' <objectgroup id="3" name="Things">\n' .. table.concat(lines) .. " </objectgroup>\n", #lines
end

local XML = '<?xml version="1.0" encoding="UTF-8"?>\n'
local MAP = XML .. '<map version="1.8" orientation="orthogonal" renderorder="right-down" width="%d" height="%d" '
  .. 'tilewidth="8" tileheight="8" infinite="0" nextlayerid="4" nextobjectid="%d">\n'
  .. ' <tileset firstgid="1" source="tiles.tsx"/>\n%s%s%s</map>\n'

for name, plan in pairs(ROOMS) do
  math.randomseed(#plan)
  local columns, at = grid(plan)
  local things, count = objects(columns, at)
  output.write(FOLDER .. name .. ".tmx", MAP:format(columns, ROWS, count + 1, layer(1, "Plants", columns, at, plant),
    layer(2, "Ground", columns, at, ground), things))
end

local SOLID = '<properties><property name="solid" type="bool" value="true"/></properties>'
local tiles = {}
local function describe(tile, class, inside)
  tiles[#tiles + 1] = (' <tile id="%d" type="%s">%s</tile>\n'):format(tile - 1, class, inside)
end
for tile = 1, 32 do describe(tile, "rock", SOLID) end
describe(LEDGE, "ledge", '<properties><property name="solid" value="top"/></properties>')
describe(THORNS, "thorns", "")
describe(CRACKED, "cracked", SOLID)
describe(GRASS, "grass",
  ('<animation><frame tileid="%d" duration="700"/><frame tileid="%d" duration="500"/></animation>')
    :format(GRASS - 1, GRASS))
output.write(FOLDER .. "tiles.tsx", XML .. '<tileset version="1.8" name="tiles" tilewidth="8" tileheight="8" '
  .. 'tilecount="48" columns="8">\n <image source="tiles.png" width="64" height="48"/>\n' .. table.concat(tiles)
  .. "</tileset>\n")
