-- A ball is thrown, bounces and comes to rest. At this scale the usual gravity is the Earth's, 9.8 m/s².
game { title = "Ball", size = { 400, 400 }, tick_rate = 60, pixels_per_metre = 360, assets = "ball" }

local launch_vx = tunable("launch_vx", 2, { min = -2, max = 10, step = 0.5, unit = "px/tick",
  help = "Speed to the right" })
local launch_vy = tunable("launch_vy", -20, { min = -30, max = 10, step = 1, unit = "px/tick",
  help = "Up is negative" })
local gravity = tunable("gravity", 0.98, { min = 0, max = 3, step = 0.02, unit = "px/tick²",
  help = "Added to the fall speed" })
local has_floor = tunable("floor", true, { help = "Without one, the ball falls for ever" })
local bounce = tunable("bounce", 0.5, { min = 0, max = 1, step = 0.05,
  help = "The share of its speed that it gets back" })
local friction = tunable("friction", 0.8, {
  min = 0, max = 1, step = 0.05, help = "The share of its speed across that is left after touching the floor",
})
local step = tunable("step", "position_first", {
  choices = { "position_first", "speed_first", "exact" },
  help = "Which changes first in a tick. Exact is the textbook's",
})

preset("rubber", { bounce = 0.85, friction = 0.9, launch_vx = 1.5 })
preset("bean_bag", { bounce = 0.1, friction = 0.4 })
preset("moon", { gravity = 0.162, launch_vy = -8, launch_vx = 1 })

action("launch", { "space", "mouse_left", "pad_a" })

local ball = body("ball", {
  x = 50, y = 250, vx = launch_vx, vy = launch_vy, size = 10, shape = "circle", player = true, sprite = "ball.png",
  gravity = gravity, step = step, floor = has_floor and 350 or nil, bounce = bounce, friction = friction,
  rest_speed = step == "exact" and 0 or 1, fields = { rebound = false },
})

readout("g", gravity * game.tick_rate ^ 2 / game.pixels_per_metre, { unit = "m/s²", help = "The Moon's is 1.62" })

local TRAIL, FADE = 1800, 180 -- ticks
local trail = {}

state("flying", {
  launch = function()
    reset()
    trail = {}
    sound "launch.wav"
  end,
  tick = function()
    if ball.vx == 0 and ball.vy == 0 then return end
    table.insert(trail, { ball.x, ball.y })
    if #trail > TRAIL then table.remove(trail, 1) end
  end,
  hit = function()
    local rebound = -ball.vy
    -- Moving first adds a little speed to every hop, which would keep the last ones going for ever.
    if step == "position_first" and bounce < 1 and ball.rebound and rebound >= ball.rebound then ball.vy = 0 end
    ball.rebound = rebound
    if ball.vy < 0 then sound("bounce.wav", math.min(rebound / 12, 1)) end
  end,
})

-- The look: a photograph by strobe light, with a dot for each tick.

layer("dark", { color = "#101a33", bottom_color = "#27395f" })
layer("bench", { image = "bench.png", y = 355, height = 45, visible = has_floor })

on("backdrop", function()
  for age = #trail - 1, 0, -1 do
    local x, y = table.unpack(trail[#trail - age])
    draw.circle(x, y, 2, { color = "#ffd9a0", opacity = 0.85 - 0.5 * math.min(age / FADE, 1) })
  end
end)

state("flying").draw = function()
  if game.round_ms > 2000 then
    draw.text("Space throws it again", 200, 380, { size = 13, font = "bold", align = "centre", color = "#fff6e0" })
  end
end
