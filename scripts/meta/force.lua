---@meta
--- # Forces
---
--- Springs, drag, rods, attractions and pushes act on a body beside its `gravity`, and give it the `"exact"` step.
--- Here they are in pixels, ticks and kilograms. [`lib.si`](physics.md) has them in metres and seconds.

---@class ForceOptions
---@field name? string On its arrow: its type unless given
---@field x? number With `y`: the fixed end of a spring or a rod, the centre of an attraction, or the force of a push
---@field y? number
---@field stiffness? number A spring's force for each pixel of stretch
---@field length? number Of a rod, or of a slack spring
---@field linear? number Drag's force for each unit of speed
---@field quadratic? number Drag's force for each unit of speed squared
---@field vx? number With `vy`, the wind that drags
---@field vy? number
---@field strength? number An attraction's acceleration is this over the distance squared
---@field radius? number Of the thing that attracts. Inside it, the attraction falls to 0 at the centre

---Declares a force on a body, or on every body of a kind. Each can have eight, of which one may be a rod. A rigid body
---can have none.
---@param body Body|string
---@param type "spring"|"drag"|"rod"|"attraction"|"push"
---@param options ForceOptions
function physics.force(body, type, options) end
