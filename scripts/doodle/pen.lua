-- Drawing a line that keeps out of every solid. A stroke is { points, length, ink }. Its points are whole pixels, so
-- that one which is stored in a level is exactly the one that was played.
local grid = require "grid"

local pen = {}

local WIDTH = tunable "line_width"
local CLEARANCE = WIDTH / 2
local MARGIN = 1.5       -- more than rounding can move a point
local LEAST_STEP = 3
local LEAST_LENGTH = 20  -- anything shorter was a click
local TOLERANCE = 0.3 * WIDTH

local function distance(x, y, to_x, to_y) return math.sqrt((to_x - x) * (to_x - x) + (to_y - y) * (to_y - y)) end

local function on_field(x, y)
  return math.floor(clamp(x, 0, grid.WIDTH) + 0.5), math.floor(clamp(y, grid.TOP, grid.BOTTOM) + 0.5)
end

function pen.length(points)
  local length = 0
  for i = 3, #points, 2 do length = length + distance(table.unpack(points, i - 2, i + 1)) end
  return length
end

-- A start inside a solid is refused, and one that only grazes it is moved clear.
local function begin(stroke, x, y)
  for _ = 1, 3 do
    local solid, depth, out_x, out_y = physics.at(x, y, CLEARANCE)
    if not solid then
      stroke.points = { x, y }
      return
    end
    if depth <= 0 then return end
    local push = CLEARANCE + MARGIN - depth
    x, y = on_field(x + out_x * push, y + out_y * push)
  end
end

local function add(stroke, to_x, to_y)
  local points = stroke.points
  local x, y = points[#points - 1], points[#points]
  local share = math.min(1, (stroke.ink - stroke.length - 1) / math.max(distance(x, y, to_x, to_y), 1))
  to_x, to_y = on_field(lerp(x, to_x, share), lerp(y, to_y, share))
  local step = distance(x, y, to_x, to_y)
  if step < LEAST_STEP or share <= 0 or physics.ray(x, y, to_x, to_y, CLEARANCE) then return end
  points[#points + 1], points[#points + 2] = to_x, to_y
  stroke.length = stroke.length + step
end

-- Goes as far as the way is clear. If a solid stopped it, gives where to slide to along that solid.
local function extend(stroke, to_x, to_y)
  local x, y = table.unpack(stroke.points, #stroke.points - 1)
  local solid, clear, out_x, out_y = physics.ray(x, y, to_x, to_y, CLEARANCE)
  if not solid then return add(stroke, to_x, to_y) end
  local share = clear / math.max(distance(x, y, to_x, to_y), 1)
  local stop_x, stop_y = lerp(x, to_x, share) + out_x * MARGIN, lerp(y, to_y, share) + out_y * MARGIN
  add(stroke, stop_x, stop_y)
  local depth = (stop_x - to_x) * out_x + (stop_y - to_y) * out_y
  return to_x + out_x * depth, to_y + out_y * depth
end

-- Follows the pointer. True if the line grew.
function pen.move(stroke, x, y)
  local before = #stroke.points
  if before == 0 then
    begin(stroke, on_field(x, y))
  else
    local slide_x, slide_y = extend(stroke, on_field(x, y))
    if slide_x then extend(stroke, slide_x, slide_y) end
  end
  return #stroke.points > before
end

function pen.start(ink, x, y)
  local stroke = { points = {}, length = 0, ink = ink }
  pen.move(stroke, x, y)
  return stroke
end

-- The points that matter, or nil if it was only a click.
function pen.finish(stroke)
  local points = physics.simplify(stroke.points, TOLERANCE)
  return pen.length(points) >= LEAST_LENGTH and points or nil
end

-- Whether a player could have drawn this line on the stage as it stands.
function pen.allows(points, ink)
  for i = 3, #points, 2 do
    if physics.ray(table.unpack(points, i - 2, i + 1)) then return false end
  end
  return pen.length(points) <= ink
end

return pen
