---@meta
--- # Maps and the camera
---
--- Solid tiles stop every moving body, at any speed, and give it a `hit` of `"floor"`, `"ceiling"` or `"wall"`. A body
--- that is inside one is moved to the nearest free place. [Maps](maps.md) is the guide, and covers Tiled.

---@class TileFields
---@field solid? boolean|"top" The default is `true`. A body can jump up through `"top"`
---@field sprite? string
---@field frame? integer Which frame of that sprite, counted from 1
---@field color? string Fills the tile, or tints its sprite

---@class MapFields
---@field file? string A map from Tiled (`.tmx` or `.tmj`), or a text file that holds the `rows`
---@field rows? string|integer The map as text, a character for each tile (`.` is empty), or a blank map's height
---@field columns? integer A blank map's width, in tiles
---@field legend? table<string, TileFields|string> Each character's tile, or the body or kind that starts there
---@field tile_size? number The default is 20
---@field x? number The position of the top left corner
---@field y? number

---@class Map
---@field name string
---@field x number
---@field y number
---@field width number In pixels
---@field height number
---@field columns integer
---@field rows integer
---@field tile_size number A tile's width
---@field tile_height number
local Map = {}

---Declares a map of up to 16 million tiles, and returns it. With no legend, `#` is solid. The game starts in the first
---map. Maps that you do not name are `"map 1"`, `"map 2"` and so on. With only a name, it returns that map. In a
---handler, `map()` returns the current map.
---@param name? string
---@param fields? MapFields
---@return Map
---@overload fun(fields: MapFields): Map
function map(name, fields) end

---Makes this the current map. Pipit removes the bodies that the previous map placed, and places this map's.
function Map:enter() end

---Returns the tile at a position in the world, or `nil` outside the map. In a text map, a tile is its character. In a
---map from Tiled, it is the tile's class, or its number if it has no class. `"."` is empty.
---@param x number
---@param y number
---@param layer? string A Tiled layer (default: the frontmost that has a tile there and no parallax)
---@return string|integer|nil
function Map:tile(x, y, layer) end

---Changes the tile at a position in the world, until the next `reset`. In a text map, `tile` can be several rows.
---@param x number
---@param y number
---@param tile string|integer A character, class or number, as `Map:tile` returns
---@param layer? string Needed if the map has several layers of tiles
---@return boolean on_the_map
function Map:set(x, y, tile, layer) end

---Returns the custom properties from Tiled of the tile at a position. With no position, it returns the map's.
---@param x? number
---@param y? number
---@param layer? string
---@return table<string, any>
function Map:properties(x, y, layer) end

---An object as Tiled has it, whether or not it became a body.
---@class MapObject
---@field id integer
---@field name? string
---@field class? string
---@field layer? string
---@field x number The position of its centre
---@field y number
---@field width number
---@field height number
---@field angle number Radians, clockwise
---@field points? number[] A polygon's or a line's points, in the world: `{ x1, y1, x2, y2, ... }`
---@field text? string
---@field properties table<string, any>

---Lists the objects of a map from Tiled.
---@param which? string A class or a name
---@return MapObject[]
function Map:objects(which) end

---@class CameraFields
---@field follow? string|Body|false A body, or a kind to follow the oldest of. Setting it clears `x` and `y`
---@field x? number|false Centres the view on this x, instead of that of the body that it follows
---@field y? number|false The same for y
---@field zoom? number 2 shows the world twice as large (default 1)
---@field slack? number|number[] How far the body can go from the centre, in x and y, before the view moves
---@field ease? number The fraction of the remaining distance that the view moves in each tick (default 0.15)
---@field left? number|false The view stays inside these four edges. The default, or `false`, is the map's edge
---@field right? number|false
---@field top? number|false With a text map, the default is no top edge
---@field bottom? number|false

---Changes the camera's fields. Changes that a handler makes last until the next `reset`. With no argument, it returns
---the position in the world of the screen's top left corner.
---@param fields? CameraFields
---@return number x
---@return number y
function camera(fields) end
