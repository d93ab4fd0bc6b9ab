---@meta
--- # Bodies
---
--- A body is a box or a circle that Pipit moves. Its position is its centre, y grows downward, and speeds are in pixels
--- per tick. You can give each field below in a declaration, and read or set it in a handler.
---
--- A solid body carries the bodies that stand on it, and pushes those in its way. It does so whether it moves by its
--- speed or the script sets its position. But if the script moves it more than 48 pixels in x or y in one tick, it
--- teleports, and carries nothing.
---
--- Pipit reports every hit. It is an error if over a million pairs touch in one tick, as in a heap of 1,415 bodies.

---@class Body
---@field x? number
---@field y? number
---@field vx? number
---@field vy? number
---@field ax? number Added to `vx` each tick
---@field gravity? number Added to `vy` each tick
---@field gravity_scale? number Multiplies `gravity`: 0 floats, and -1 falls upward
---@field max_fall? number The limit on its downward speed
---@field step? "speed_first"|"position_first"|"exact" Which is updated first. `"exact"` adds v t + ½ a t²
---@field frozen? boolean It stays where it is, and keeps its speed
---@field size? number|number[] `{ width, height }` (default 16)
---@field width? number
---@field height? number
---@field shape? "box"|"circle"
---@field hit_scale? number The size of its hit box, as a fraction of its size
---@field hit_size? number|number[] The size of its hit box, in pixels
---@field hit_width? number
---@field hit_height? number
---@field floor? number The largest y that its centre can have. The next three limit the other directions
---@field ceiling? number
---@field left_wall? number
---@field right_wall? number
---@field bounce? number The fraction of its speed that it keeps when it rebounds (default 0)
---@field friction? number The fraction of its sliding speed that it keeps in each tick on a surface (default 1)
---@field rest_speed? number If a rebound would be slower than this, it stops instead
---@field collides? boolean `false` turns off all of its collisions
---@field blocked? boolean `false` lets it through solids, but it still hits bodies
---@field player? boolean Marks the player's body. It hits and passes pipes, and bots, ghosts and `explore` use it
---@field hits_pipes? boolean Lets a body that is not a player hit pipes
---@field scrolls? number 1 moves it along with the pipes
---@field rigid? "no"|"moving"|"fixed"|"sensor" Makes it a [rigid body](#rigid-bodies)
---@field mass? number In kilograms, for a rigid body and for graphs of energy (default 1)
---@field turn? number How fast a rigid body turns, in radians per tick
---@field upright? boolean Stops a rigid body from turning
---@field thickness? number The width of a rigid body that `physics.stroke` made
---@field sprite? string|false The name of its picture
---@field color? string Fills it, or tints its sprite
---@field frame? integer Which frame of its sprite to show, counted from 1. 0 plays the animation
---@field animation? string|false Which animation to play. Setting the same name again does not restart it
---@field animation_done? boolean Whether the animation has finished. Read-only
---@field angle? number Radians, clockwise. It changes only the picture
---@field spin? number Turns the picture by this many radians in each tick
---@field scale? number Scales the picture, but not the hit box
---@field scale_x? number Multiplies `scale` horizontally, for squash and stretch. Below 0 it flips
---@field scale_y? number
---@field opacity? number From 0 to 1
---@field additive? boolean Adds its colour to what is behind it, so that it glows
---@field flip_x? boolean
---@field flip_y? boolean
---@field visible? boolean
---@field z? number Higher is in front; below 0 is behind the map
---@field on_floor? boolean Whether it was on its floor or on a solid in the last tick. Read-only
---@field on_ceiling? boolean Likewise
---@field on_left_wall? boolean Likewise
---@field on_right_wall? boolean Likewise
---@field kind? string The name that it was declared with. Read-only
---@field removed? boolean Likewise
---@field [string] any The script's own, which the declaration lists under `fields`
local Body = {}

---@class BodyFields: Body
---@field hits? string|string[] The collision layers that it hits. Each body there causes a `hit`, the nearest first
---@field layer? string Its collision layer (default: its own name)
---@field solid? boolean|"top" It stops, carries and pushes other bodies; `"top"` lets them jump up through it
---@field fields? table The script's own fields and their defaults, as in `{ lives = 3 }`

---Declares one body, which exists from the start of each round, and returns it. Declaring it again changes only the
---fields that you pass. With only a name, it returns the body.
---@param name string
---@param fields? BodyFields
---@return Body
function body(name, fields) end

---Declares a kind of body, of which `spawn` or a map can make many.
---@param name string
---@param fields? BodyFields
---@return Body
function kind(name, fields) end

---Makes a body of a kind. There can be 200,000 at once.
---@param kind string|Body
---@param fields? Body The fields that differ from the kind's
---@return Body
function spawn(kind, fields) end

---Lists the bodies of a kind, or all bodies, with the oldest first.
---@param kind? string|Body
---@return Body[]
function bodies(kind) end

---Removes the body from the game.
function Body:remove() end

---Returns how many bodies of a kind it touched in the last tick, or `false` for none. Called on a kind, it counts
---the touching pairs. One of the two must have the other in its `hits`.
---@param kind string|Body
---@return integer|false
function Body:touching(kind) end
