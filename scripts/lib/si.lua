-- Bodies and forces in metres, seconds, kilograms and degrees, with up as positive. See docs/physics.md.
--
--   local si = require "lib.si"
--   si.scene { left = -2, right = 18, bottom = -2, top = 10, ground = true }
--   local ball = si.body("ball", { x = 0, y = 0, speed = 12, angle = 45, mass = 0.45 })
--   si.drag(ball, { quadratic = 0.006 })
local si = {}

local LONGEST_SIDE, USUAL_RADIUS = 560, 9 -- pixels
local INK, PLANET = "#39465e", "#4f8a5b"

local metre, origin_x, origin_y, has_ground

-- A unit is a number of pixels, a power of the ticks in a second, and the pixel at which it reads 0.
local function unit(pixels, power, zero)
  return { pixels = pixels, power = power, zero = zero or 0 }
end

local UNITS = {}

local function set_units()
  local x, y, length = unit(metre, 0, origin_x), unit(-metre, 0, origin_y), unit(metre, 0)
  local speed, acceleration = unit(metre, -1), unit(metre, -2)
  UNITS = {
    x = x, left_wall = x, right_wall = x, y = y, floor = y, ceiling = y,
    width = length, height = length, length = length, radius = length, hit_width = length, hit_height = length,
    vx = speed, vy = unit(-metre, -1), max_fall = speed, rest_speed = speed, ax = acceleration, gravity = acceleration,
    stiffness = unit(1, -2), linear = unit(1, -1), quadratic = unit(1 / metre, 0), strength = unit(metre ^ 3, -2),
  }
end

local function factor(of) return of.pixels * game.tick_rate ^ of.power end

-- Whatever is not a number is left for the engine to accept or refuse.
local function to_pixels(name, value)
  local of = UNITS[name]
  return of and type(value) == "number" and of.zero + value * factor(of) or value
end

local function from_pixels(name, value)
  local of = UNITS[name]
  return of and (value - of.zero) / factor(of) + 0.0 or value
end

local function in_pixels(options, defaults)
  if not metre then error("si.scene must come first", 3) end
  local converted = {}
  for name, value in pairs(defaults or {}) do converted[name] = to_pixels(name, value) end
  for name, value in pairs(options) do converted[name] = to_pixels(name, value) end
  return converted
end

---@class SiScene
---@field left number The edges of the picture, in metres
---@field right number
---@field bottom number
---@field top number
---@field ground? boolean Draws the ground, and makes a height of 0 every body's floor

---Sets the game's size and scale so that it shows this much of the world.
---@param scene SiScene
function si.scene(scene)
  local width, height = (scene.right or 0) - (scene.left or 0), (scene.top or 0) - (scene.bottom or 0)
  if width <= 0 or height <= 0 then error("a scene needs a right beyond its left, and a top above its bottom", 2) end
  metre, has_ground = LONGEST_SIDE / math.max(width, height), scene.ground
  origin_x, origin_y = -(scene.left or 0) * metre, (scene.top or 0) * metre
  set_units()
  local size = { math.floor(width * metre + 0.5), math.floor(height * metre + 0.5) }
  game { size = size, pixels_per_metre = metre, origin = { origin_x, origin_y } }
  layer("sky", { color = "#8fcdf2", bottom_color = "#f0f9ff" })
  layer("ground", { color = "#6cb04f", bottom_color = "#3f7d3a", y = origin_y + USUAL_RADIUS,
    height = math.max(size[2] - origin_y - USUAL_RADIUS, 1), visible = has_ground or false })
end

---Where a point of the scene is on the screen, for `draw`.
---@param x number
---@param y number
---@return number x
---@return number y
function si.point(x, y) return to_pixels("x", x), to_pixels("y", y) end

-- Bodies.

---@class SiBody: Body
---@field speed? number With `angle`, another way to give `vx` and `vy`
---@field angle? number The direction of its motion, in degrees up from the right
---@field radius? number Makes it a circle
---@field body? Body The same body in pixels, as the rest of the API takes it

local function velocity(speed, degrees)
  return speed * math.cos(math.rad(degrees)), speed * math.sin(math.rad(degrees))
end

local View = {}

function View.__index(view, name)
  if name == "speed" then return math.sqrt(view.vx * view.vx + view.vy * view.vy) end
  if name == "angle" then return math.deg(math.atan(view.vy, view.vx)) end
  if name == "radius" then return view.width / 2 end
  return from_pixels(name, view.body[name])
end

function View.__newindex(view, name, value)
  if name == "speed" then
    view.vx, view.vy = velocity(value, view.angle)
  elseif name == "angle" then
    view.vx, view.vy = velocity(view.speed, value)
  elseif name == "radius" then
    view.width, view.height = 2 * value, 2 * value
  else
    view.body[name] = to_pixels(name, value)
  end
end

---Reads and sets any body in metres and seconds, such as one that a `hit` handler is given.
---@param it Body
---@return SiBody
function si.of(it) return setmetatable({ body = it }, View) end

---Declares a body. It is a ball of 1 kg at rest at the origin, under the Earth's gravity, unless the fields differ.
---@param name string
---@param fields SiBody
---@return SiBody
function si.body(name, fields)
  local is_box = fields.width or fields.height
  local given = in_pixels(fields, { x = 0, y = 0, gravity = 9.8, floor = has_ground and 0 or nil, step = "exact",
    shape = is_box and "box" or "circle", color = not fields.sprite and "#e8542f" or nil })
  if fields.size then error("give a radius, or a width and a height, in place of size", 2) end
  if (fields.speed or fields.angle) and (fields.vx or fields.vy) then
    error("give speed and angle, or vx and vy, but not both", 2)
  elseif fields.speed then
    local vx, vy = velocity(fields.speed, fields.angle or 0)
    given.vx, given.vy = to_pixels("vx", vx), to_pixels("vy", vy)
  end
  given.size, given.radius, given.speed, given.angle = 2 * (given.radius or USUAL_RADIUS), nil, nil, nil
  return si.of(body(name, given))
end

-- Forces.

local function draw_pivot(x, y)
  draw.circle(x, y, 5, INK)
  draw.circle(x, y, 2, "#ffffff")
end

local function draw_coils(x, y, to_x, to_y)
  local dx, dy = to_x - x, to_y - y
  local wide, points = 11 / math.max(math.sqrt(dx * dx + dy * dy), 1), { x, y }
  for i = 0, 120 do
    local along, aside = 0.08 + 0.72 * i / 120, wide * math.sin(i * math.pi / 6)
    table.insert(points, x + dx * along - dy * aside)
    table.insert(points, y + dy * along + dx * aside)
  end
  table.move({ to_x, to_y }, 1, 2, #points + 1, points)
  draw.line(points, { color = INK, thickness = 2.5 })
end

local function draw_rod(x, y, to_x, to_y) draw.line({ x, y, to_x, to_y }, { color = INK, thickness = 2.5 }) end

local function show_link(view, force, draw_link)
  local it, x, y = view.body, force.x, force.y
  on("backdrop", function()
    if it.removed then return end
    draw_link(x, y, draw.position(it))
    draw_pivot(x, y)
  end)
end

---Ties a body to the point `x`, `y`. `stiffness` is in N/m, `length` is when it is slack, and `damping` is in N s/m.
---@param view SiBody
---@param options { x: number?, y: number?, stiffness: number, length: number?, damping: number?, name: string? }
function si.spring(view, options)
  local spring = in_pixels(options, { x = 0, y = 0 })
  if spring.damping then si.drag(view, { linear = spring.damping, name = "damping" }) end
  spring.damping = nil
  show_link(view, spring, draw_coils)
  return physics.force(view.body, "spring", spring)
end

---Makes a body a pendulum about the point `x`, `y`, and holds it `angle` degrees to the right of straight down.
---@param view SiBody
---@param options { x: number?, y: number?, length: number, angle: number?, name: string? }
function si.pendulum(view, options)
  local rod = in_pixels(options, { x = 0, y = 0, length = 1, name = "tension" })
  local down, across = velocity(rod.length, rod.angle or 0)
  view.body.x, view.body.y, rod.angle = rod.x + across, rod.y + down, nil
  show_link(view, rod, draw_rod)
  return physics.force(view.body, "rod", rod)
end

---A force of `linear` × v + `quadratic` × v² against the body's motion through a wind of `vx`, `vy`.
---@param view SiBody
---@param options { linear: number?, quadratic: number?, vx: number?, vy: number?, name: string? }
function si.drag(view, options) return physics.force(view.body, "drag", in_pixels(options)) end

---An acceleration of `strength` / r² towards a planet of that `radius` at `x`, `y`. `strength` is G × M.
---@param view SiBody
---@param options { x: number?, y: number?, strength: number, radius: number, name: string? }
function si.attraction(view, options)
  local planet = in_pixels(options, { x = 0, y = 0 })
  on("backdrop", function() draw.circle(planet.x, planet.y, planet.radius, PLANET) end)
  return physics.force(view.body, "attraction", planet)
end

---A steady force, in newtons to the right and upward.
---@param view SiBody
---@param options { x: number?, y: number?, name: string? }
function si.push(view, options)
  local push = in_pixels(options)
  push.x, push.y = to_pixels("ax", options.x or 0), -to_pixels("ax", options.y or 0)
  return physics.force(view.body, "push", push)
end

return si
