---@meta
--- # Forces
---
--- Springs, drag, rods, attractions and pushes act on a body as well as its `gravity`, and make its `step` `"exact"`.
--- Here they are in pixels, ticks and kilograms. [`lib.si`](physics.md) has them in metres and seconds.

---@class ForceOptions
---@field name? string The label on its arrow (default: its type)
---@field x? number With `y`: the fixed end of a spring or a rod, the centre of an attraction, or the force of a push
---@field y? number
---@field stiffness? number A spring's force for each pixel of stretch
---@field length? number The length of a rod, or of a spring at rest
---@field linear? number Drag's force for each unit of speed
---@field quadratic? number Drag's force for each unit of speed squared
---@field vx? number With `vy`, the wind's velocity, for drag
---@field vy? number
---@field strength? number An attraction's acceleration is this over the distance squared
---@field radius? number The radius of the attracting object. Inside it, the attraction falls to 0 at the centre

---Declares a force on a body, or on every body of a kind. A body can have eight forces, of which one may be a rod. A
---rigid body can have none.
---@param body Body|string
---@param type "spring"|"drag"|"rod"|"attraction"|"push"
---@param options ForceOptions
function physics.force(body, type, options) end
