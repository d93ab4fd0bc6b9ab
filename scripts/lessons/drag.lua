-- A skydiver falls through air, whose drag grows with the square of her speed.
game { title = "Falling through air" }

local si = require "lib.si"

local drag = tunable("drag", 0.25, { label = "Air resistance", min = 0, max = 1, step = 0.01, unit = "kg/m",
  help = "Times the speed squared, it is the force. Lying flat it is about 0.25" })
local mass = tunable("mass", 80, { label = "Mass", min = 20, max = 200, step = 5, unit = "kg" })
local height = tunable("height", 1000, { label = "Height", min = 10, max = 2000, step = 10, unit = "m" })
local speed = tunable("speed", 0, { label = "Falling at first", min = 0, max = 100, step = 1, unit = "m/s" })
local parachute = tunable("parachute", 0, { label = "Parachute", min = 0, max = 40, step = 1, unit = "kg/m",
  help = "Adds to the air resistance" })
local gravity = tunable("gravity", 9.8, { label = "Gravity", min = 0, max = 25, step = 0.1, unit = "m/s²" })

local tall = math.max(height, 1)
si.scene { left = -1.05 * tall, right = 1.05 * tall, bottom = -0.48 * tall, top = 1.22 * tall, ground = true }

local diver = si.body("diver", { y = height, vy = -speed, mass = mass, gravity = gravity, player = true })
si.drag(diver, { quadratic = drag + parachute })

-- The look. She is drawn far larger than life.

local function draw_parachute(x, y)
  local canopy = {}
  for degrees = 0, 180, 15 do
    table.insert(canopy, x + 40 * math.cos(math.rad(degrees)))
    table.insert(canopy, y - 44 - 28 * math.sin(math.rad(degrees)))
  end
  for side = -39, 39, 26 do draw.line({ x, y, x + side, y - 44 }, { color = "#39465e", thickness = 1 }) end
  draw.polygon(canopy, "#7a5cd6")
end

on("backdrop", function()
  for i, cloud in ipairs { { 110, 120 }, { 470, 80 }, { 430, 250 } } do
    draw.rect(cloud[1] - 36, cloud[2], 72, 16, { color = "#f9fcff", radius = 8 })
    draw.circle(cloud[1] - 16 + 7 * i, cloud[2] + 1, 13, "#f9fcff")
  end
  local x, y = draw.position(diver.body)
  if parachute > 0 and not diver.on_floor then draw_parachute(x, y) end
  draw.line({ x - 26, y - 12, x - 19, y + 1, x + 6, y + 1 }, { color = "#39465e", thickness = 7 })
  draw.line({ x + 4, y, x + 12, y + 8, x + 25, y + 6 }, { color = "#e8542f", thickness = 5 })
  draw.circle(x + 15, y - 5, 7, "#ffc94d")
end)

lesson {
  seconds = 20, speed = 2, overlays = { "grid", "arrows" }, graphs = { "height", "speed" },
  sliders = { "drag", "mass" },
  {
    title = "With no air",
    text = "She falls from 1000 m. With only her weight acting, she gains speed all the way, and lands at 140 m/s.",
    values = { drag = 0 }, seconds = 15,
  },
  {
    title = "With air",
    text = "The air pushes back: four times as hard at twice the speed.",
    graphs = { "speed", "acceleration" },
    question = {
      ask = "Sketch her speed. Does it grow for ever?", guess = { "Yes", "No" },
      answer = "It levels off at 56 m/s, her terminal speed. There the drag equals her weight, 784 N.",
    },
  },
  {
    title = "Twice the mass",
    text = "At 80 kg she falls at 56 m/s. Now she carries a friend, and is no wider.",
    values = { height = 2000 }, seconds = 30, speed = 4,
    question = {
      ask = "How fast do they fall?", values = { mass = 160 }, guess = "number", unit = "m/s",
      answer = "79 m/s. Twice the weight needs twice the drag, which takes √2 times the speed.",
    },
  },
  {
    title = "Where the energy goes",
    text = "She starts with 784000 J of potential energy.",
    graphs = { "energy" },
    question = {
      ask = "At her terminal speed she still loses height. Where does that energy go?", guess = "sentence",
      answer = "All of it heats the air. Her kinetic energy stays near 125000 J.",
    },
  },
  {
    title = "The parachute",
    text = "As her parachute fills, she is falling at 12 m/s. The drag is now far more than her weight.",
    values = { height = 30, speed = 12, parachute = 20 }, seconds = 3, speed = 0.5, sliders = { "parachute", "speed" },
    question = {
      ask = "The net force is upward. Does she go up?", guess = { "Yes", "No" },
      answer = "No: she slows down, until the forces balance again at 6.2 m/s.",
    },
  },
}
