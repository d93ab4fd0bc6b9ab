---@meta
--- # Rigid bodies
---
--- A body whose `rigid` field is `"moving"`, `"fixed"` or `"sensor"` belongs to the rigid world, where things turn,
--- push each other and never pass through one another. It is a box, a circle (`shape = "circle"`), or whatever
--- `physics.polygon` or `physics.stroke` makes it. `gravity`, `ax`, `max_fall`, `bounce` and `frozen` work as for any
--- body; `friction` is its grip, from 0 for ice; and it also has a `mass`, and a `turn` in radians a tick unless it is
--- `upright`. A moving one gets `hit` for each rigid body that it touches, and ignores floors, pipes and maps.
---
--- Points are lists of the world's positions: `{ x1, y1, x2, y2, ... }`.

---@alias RigidSort "any"|"moving"|"fixed"|"sensor" `"any"`, the default, leaves out the sensors

physics = {}

---Makes a body a line through the points, as wide as its `thickness`, and moves it there. The line may cross itself.
---@param body Body
---@param points number[]
function physics.stroke(body, points) end

---Makes a body the convex polygon round 3 to 64 points, and moves it there.
---@param body Body
---@param points number[]
function physics.polygon(body, points) end

---Where the points of a body's stroke or polygon are now.
---@param body Body
---@return number[]
function physics.points(body) end

---Merges the segments of a line that are nearly parallel. No point ends up further than `tolerance` from the result.
---@param points number[]
---@param tolerance number
---@return number[]
function physics.simplify(points, tolerance) end

---The rigid body at a point, or the nearest one within `radius`.
---@param x number
---@param y number
---@param radius? number
---@param sort? RigidSort
---@return Body? body
---@return number distance To its edge; negative inside it
---@return number out_x With `out_y`, the direction that leads out of it
---@return number out_y
function physics.at(x, y, radius, sort) end

---The first rigid body met on the way from one point to another, by a ray or by a disc of that `radius`.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param radius? number
---@param sort? RigidSort
---@return Body? body
---@return number distance How far the way is clear
---@return number out_x With `out_y`, the direction that the surface faces
---@return number out_y
function physics.ray(x, y, to_x, to_y, radius, sort) end

---The cheapest way across a grid, in straight and diagonal steps that clip no corner.
---@param grid number[][] `grid[row][column]` is the cost of entering that cell: 1 or more, or 0 for a wall
---@param column integer
---@param row integer
---@param to_column integer
---@param to_row integer
---@return integer[]? cells `{ column, row, column, row, ... }` with both ends, or `nil` if there is no way
function physics.route(grid, column, row, to_column, to_row) end
