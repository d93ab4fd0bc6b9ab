---@meta
--- # Maps and the camera
---
--- Solid tiles stop every moving body, at any speed, and give it a `hit` of `"floor"`, `"ceiling"` or `"wall"`. A body
--- that finds itself inside one is moved to the nearest free place.

---@class TileFields
---@field solid? boolean|"top" `true` unless given; `"top"` can be jumped up through
---@field sprite? string
---@field frame? integer Of that sprite, from 1
---@field color? string Fills the tile, or tints its sprite

---@class MapFields
---@field rows? string One character to a tile, between `[[` and `]]`. `.` is empty
---@field file? string A text file in the game's folder, instead of `rows`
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
---@field tile_size number
local Map = {}

---Declares a map of up to 16 million tiles; with no legend, `#` is solid. Play starts in the first map. With only a
---name this fetches one, and with nothing it gives the one in play. A map that is given no name is
---`"map 1"`, and so on.
---@param name? string
---@param fields? MapFields
---@return Map
---@overload fun(fields: MapFields): Map
function map(name, fields) end

---Makes this the map in play. The bodies that the last one marked go, and this one's are put in place.
function Map:enter() end

---The character at a place in the world, or `nil` off the map.
---@param x number
---@param y number
---@return string?
function Map:tile(x, y) end

---@class CameraFields
---@field follow? string|Body|false
---@field slack? number|number[] How far the body goes from the middle, across and down, before the view moves
---@field ease? number The share of the way that the view moves each tick: 0.15 unless given
---@field left? number The view stays inside these. The map's sides and bottom count unless they are given
---@field right? number
---@field top? number
---@field bottom? number

---Makes the view follow a body. With no fields, gives the place in the world that is at the top left of the screen.
---@param fields? CameraFields
---@return number x
---@return number y
function camera(fields) end
