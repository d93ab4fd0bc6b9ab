---@meta
--- # Maps and the camera
---
--- Solid tiles stop every moving body, at any speed, and give it a `hit` of `"floor"`, `"ceiling"` or `"wall"`. A body
--- that finds itself inside one is moved to the nearest free place. [Maps](maps.md) is the guide, and covers Tiled.

---@class TileFields
---@field solid? boolean|"top" `true` unless given; `"top"` can be jumped up through
---@field sprite? string
---@field frame? integer Of that sprite, from 1
---@field color? string Fills the tile, or tints its sprite

---@class MapFields
---@field file? string A map from Tiled (`.tmx` or `.tmj`), or a text file that holds the `rows`
---@field rows? string|integer One character to a tile, between `[[` and `]]`; `.` is empty. Or a blank map's height
---@field columns? integer A blank map's width, in tiles
---@field legend? table<string, TileFields|string> Each character's tile, or the body or kind that starts there
---@field tile_size? number 20 unless given
---@field x? number Of the top left corner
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

---Declares a map of up to 16 million tiles; with no legend, `#` is solid. Play starts in the first map. With only a
---name this fetches one, and with nothing it gives the one in play. A map that is given no name is `"map 1"`, and so
---on.
---@param name? string
---@param fields? MapFields
---@return Map
---@overload fun(fields: MapFields): Map
function map(name, fields) end

---Makes this the map in play. The bodies that the last one put in place go, and this one's come.
function Map:enter() end

---The tile at a place in the world, or `nil` off the map. It is a character; in a map from Tiled it is the tile's
---class, or its number if it has none. `"."` is empty.
---@param x number
---@param y number
---@param layer? string One of Tiled's. Without it, the front one that has a tile there and no parallax
---@return string|integer|nil
function Map:tile(x, y, layer) end

---Changes the tile at a place in the world, until the next `reset`. In a map of text, `tile` may be whole rows.
---@param x number
---@param y number
---@param tile string|integer As `tile` gives it
---@param layer? string Needed if the map has several layers of tiles
---@return boolean on_the_map
function Map:set(x, y, tile, layer) end

---The custom properties that Tiled has for the tile at a place, or with no place for the map.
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
---@field x number Of its middle
---@field y number
---@field width number
---@field height number
---@field angle number Radians, clockwise
---@field points? number[] Of a polygon or a line, in the world: `{ x1, y1, x2, y2, ... }`
---@field text? string
---@field properties table<string, any>

---Lists the objects of a map from Tiled.
---@param which? string A class or a name
---@return MapObject[]
function Map:objects(which) end

---@class CameraFields
---@field follow? string|Body|false A body, or the oldest of a kind. Giving it clears `x` and `y`
---@field x? number|false Looks at this place across, whatever it follows
---@field y? number|false The same, down
---@field zoom? number 2 shows the world twice as large: 1 unless given
---@field slack? number|number[] How far the body goes from the middle, across and down, before the view moves
---@field ease? number The share of the way that the view moves each tick: 0.15 unless given
---@field left? number|false The view stays inside these. One that is not given, or is `false`, is the map's edge
---@field right? number|false
---@field top? number|false A map of text has no top edge
---@field bottom? number|false

---Sets the fields that are given. In a handler, they last until the next `reset`. With no fields, it gives the place in
---the world that is at the top left of the screen.
---@param fields? CameraFields
---@return number x
---@return number y
function camera(fields) end
