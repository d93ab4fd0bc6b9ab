---@meta
--- # Rigid bodies
---
--- A body whose `rigid` field is `"moving"`, `"fixed"` or `"sensor"` is a rigid body. Rigid bodies turn, push each
--- other and never pass through one another. Each is a box, a circle (`shape = "circle"`), or the shape that
--- `physics.polygon` or `physics.stroke` gives it.
---
--- `gravity`, `ax`, `max_fall`, `bounce` and `frozen` work as for any body. `friction` is its grip, where 0 is ice. It
--- also uses `mass`, `turn` and `upright`. A moving one gets a `hit` for each rigid body that it touches, and ignores
--- floors, pipes and maps.
---
--- `points` is a list of positions in the world: `{ x1, y1, x2, y2, ... }`.

---@alias RigidSort "any"|"moving"|"fixed"|"sensor" `"any"`, the default, leaves out the sensors

physics = {}

---Shapes a body as a line through the points, as wide as its `thickness`, and moves it there. It may cross itself.
---@param body Body
---@param points number[]
function physics.stroke(body, points) end

---Shapes a body as the convex polygon around 3 to 64 points, and moves it there.
---@param body Body
---@param points number[]
function physics.polygon(body, points) end

---Returns the current positions of the points of a body's stroke or polygon.
---@param body Body
---@return number[]
function physics.points(body) end

---Merges the segments of a line that are nearly parallel. No point ends up further than `tolerance` from the result.
---@param points number[]
---@param tolerance number
---@return number[]
function physics.simplify(points, tolerance) end

---Returns the rigid body at a point, or the nearest one within `radius`.
---@param x number
---@param y number
---@param radius? number
---@param sort? RigidSort
---@return Body? body
---@return number distance The distance to its edge, which is negative inside it
---@return number out_x With `out_y`, the direction that leads out of it
---@return number out_y
function physics.at(x, y, radius, sort) end

---Returns the first rigid body on the line from one point to another. With a `radius`, it moves a disc along the line.
---@param x number
---@param y number
---@param to_x number
---@param to_y number
---@param radius? number
---@param sort? RigidSort
---@return Body? body
---@return number distance How far the line is clear
---@return number out_x With `out_y`, the direction that the surface faces
---@return number out_y
function physics.ray(x, y, to_x, to_y, radius, sort) end

---Returns the cheapest path across a grid, in straight and diagonal steps that cut no wall's corner.
---@param grid number[][] `grid[row][column]` is the cost of entering that cell: 1 or more, or 0 for a wall
---@param column integer
---@param row integer
---@param to_column integer
---@param to_row integer
---@return integer[]? cells `{ column, row, column, row, ... }` with both ends, or `nil` if there is no path
function physics.route(grid, column, row, to_column, to_row) end
