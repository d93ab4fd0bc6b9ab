---@meta
--- # Bodies
---
--- A body is a box or a circle that Pipit moves. Positions are centres, y grows downward, and speeds are in pixels a
--- tick. Each field below can be given in a declaration, and read or set in play.
---
--- A solid body carries and pushes others whether its speed moves it or the script sets its position. A new position
--- more than 48 pixels away, across or down, in one tick is a jump, which leaves its riders behind.
---
--- Every hit is told. More than a million pairs that meet in one tick, as in a heap of 1,415 bodies, is an error.

---@class Body
---@field x? number
---@field y? number
---@field vx? number
---@field vy? number
---@field ax? number Added to `vx` each tick
---@field gravity? number Added to `vy` each tick
---@field gravity_scale? number Multiplies `gravity`: 0 floats, and -1 falls upward
---@field max_fall? number The fastest that it falls
---@field step? "speed_first"|"position_first"|"exact" Which changes first in a tick. `"exact"` follows the textbook
---@field frozen? boolean It stays where it is, and keeps its speed
---@field size? number|number[] `{ width, height }`: 16 unless given
---@field width? number
---@field height? number
---@field shape? "box"|"circle"
---@field hit_scale? number Its hit box, as a share of its size
---@field hit_size? number|number[] Its hit box, if that is not its size
---@field hit_width? number
---@field hit_height? number
---@field floor? number The lowest that its centre can go
---@field ceiling? number
---@field left_wall? number
---@field right_wall? number
---@field bounce? number The share of its speed that it gets back from a limit or a solid: 0 unless given
---@field friction? number The share of its speed along a surface that is left after a tick on it: 1 unless given
---@field rest_speed? number A rebound slower than this is none
---@field collides? boolean `false` takes it out of all hits and solids
---@field blocked? boolean `false` lets it through solids, but it still hits bodies
---@field player? boolean It hits and passes pipes, and is the one that bots and ghosts mean
---@field hits_pipes? boolean For a body that is not a player
---@field scrolls? number 1 moves it along with the pipes
---@field rigid? "no"|"moving"|"fixed"|"sensor" See Rigid bodies, which alone use `turn`, `upright` and `thickness`
---@field mass? number In kilograms, for a rigid body and for graphs of energy: 1 unless given
---@field turn? number Radians a tick
---@field upright? boolean It never turns
---@field thickness? number Of its stroke
---@field sprite? string|false
---@field color? string Fills it, or tints its sprite
---@field frame? integer Of its sprite, from 1; 0 plays the animation
---@field animation? string|false One of its sprite's. It starts when this changes, so it may be set in every tick
---@field animation_done? boolean Whether that has played to its end. It can only be read
---@field angle? number Radians, clockwise. It changes only the picture
---@field spin? number Radians a tick, added to the picture's angle
---@field scale? number Of the picture
---@field scale_x? number Multiplies `scale` across, for squash and stretch. Below 0 it flips
---@field scale_y? number
---@field opacity? number From 0 to 1
---@field additive? boolean Its light is added to what is behind it, so it glows
---@field flip_x? boolean
---@field flip_y? boolean
---@field visible? boolean
---@field z? number Higher is in front; below 0 is behind the map
---@field on_floor? boolean Whether it was on its floor or on a solid in the last tick. It can only be read
---@field on_ceiling? boolean Likewise
---@field on_left_wall? boolean Likewise
---@field on_right_wall? boolean Likewise
---@field kind? string The name that it was declared with. It can only be read
---@field removed? boolean Likewise
---@field [string] any The script's own, which the declaration lists under `fields`
local Body = {}

---@class BodyFields: Body
---@field hits? string|string[] The layers whose bodies give it a `hit(body, kind, other)`, the nearest first
---@field layer? string Its collision layer: its own name unless given
---@field solid? boolean|"top" It stops, carries and pushes other bodies; `"top"` lets them up through it
---@field fields? table The script's own fields and their defaults, as in `{ lives = 3 }`

---Declares one body, which is there from the start of each round. Declaring it again changes only the fields that are
---given, and with only a name this fetches it.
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
---@param fields? Body Those that differ from the kind's
---@return Body
function spawn(kind, fields) end

---Lists the bodies of a kind, or all of them, from the oldest.
---@param kind? string|Body
---@return Body[]
function bodies(kind) end

---Takes the body out of play.
function Body:remove() end

---How many bodies of a kind it met in the last tick, or `false` for none. Asked of a kind, it counts the pairs. One of
---the two must have the other in its `hits`.
---@param kind string|Body
---@return integer|false
function Body:touching(kind) end
