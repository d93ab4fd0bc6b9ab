-- A weight on a spring is pulled down and let go. Heights count from where it would hang at rest.
game { title = "A weight on a spring" }

local si = require "lib.si"

local stiffness = tunable("stiffness", 20, { label = "Stiffness", min = 15, max = 80, step = 1, unit = "N/m" })
local mass = tunable("mass", 0.5, { label = "Mass", min = 0.1, max = 2, step = 0.05, unit = "kg" })
local damping = tunable("damping", 0, { label = "Damping", min = 0, max = 10, step = 0.1, unit = "N s/m",
  help = "Times the speed, it is the force against the motion" })
local pull = tunable("pull", 0.2, { label = "Pulled down by", min = 0, max = 0.3, step = 0.01, unit = "m" })
local gravity = tunable("gravity", 9.8, { label = "Gravity", min = 0, max = 12, step = 0.1, unit = "m/s²" })

local LENGTH = 0.55
local hook = LENGTH + (stiffness > 0 and mass * gravity / stiffness or 0)
local top = hook + 0.2
local tall = math.max(top + 0.75, 1.9)

si.scene { left = -0.65 * tall, right = 0.65 * tall, bottom = top - tall, top = top }

local side = 0.2 * mass ^ (1 / 3)
local weight = si.body("weight", {
  y = -pull, mass = mass, gravity = gravity, width = side, height = side, player = true, color = "#e8542f",
})

-- The spring
si.spring(weight, { y = hook, length = LENGTH,
  stiffness = stiffness, damping = damping })

-- It passes the place where it would rest twice in each swing.
local passes, last_y, ticks = {}, weight.y, 0

on("tick", function()
  if #passes < 2 and last_y ~= 0 and last_y * weight.y <= 0 then
    passes[#passes + 1] = (ticks + last_y / (last_y - weight.y)) / game.tick_rate
  end
  last_y, ticks = weight.y, ticks + 1
end)

readout("Period", function() return passes[2] and 2 * (passes[2] - passes[1]) end, { unit = "s" })

-- The look

local INK = "#39465e"

local function mark(height, words)
  local middle, y = si.point(0, height)
  for x = 40, middle - 40, 14 do draw.rect(x, y - 1, 8, 2, INK .. "90") end
  draw.text(words, 40, y - 13, { size = 16, font = "bold", color = INK })
end

on("backdrop", function()
  local x, y = si.point(0, hook)
  draw.rect(x - 110, y - 20, 220, 16, { color = "#c08a52", bottom_color = "#8a5a2e", radius = 3 })
  mark(0, "at rest")
  if hook - LENGTH > tall / 16 then mark(hook - LENGTH, "slack") end
end)

on("draw", function()
  local x, y = draw.position(weight.body)
  local size = side * game.pixels_per_metre
  draw.rect(x - size / 2, y - size / 2, size, size, { color = "#f5794f", bottom_color = "#c23f1e" })
  draw.text(("%g kg"):format(mass), x + size / 2 + 34, y, { size = 16, font = "bold", color = INK })
end)

lesson {
  seconds = 4, graphs = { "height", "speed" }, sliders = { "stiffness", "mass", "pull" },
  {
    title = "Up and down",
    text = [[The weight is pulled down 0.2 m and let go. Each swing, there and back, takes 0.99 s. It is fastest as
      it passes the place where it would rest.]],
  },
  {
    title = "Two forces", code = "The spring",
    text = "Its weight, 4.9 N, never changes. The spring pulls harder the more it is stretched.",
    overlays = { "arrows" }, graphs = { "height", "acceleration" }, seconds = 2, speed = 0.25,
    question = {
      ask = "Where are the two forces equal? Does it stop there?",
      answer = "Where it would rest. It has no acceleration there, but its greatest speed, 1.26 m/s.",
    },
  },
  {
    title = "Pull it further",
    text = "Pulled down 0.1 m, it swings once in 0.99 s.",
    values = { pull = 0.1 },
    question = {
      ask = "With twice as far to go, how long does a swing take?", values = { pull = 0.2 },
      answer = "Still 0.99 s. The force is doubled too, so it goes twice as fast.",
    },
  },
  {
    title = "More mass",
    text = "This weight is 0.5 kg. Each mass that you try adds a point to the graph.",
    graphs = { "height" }, experiment = { slider = "mass", measure = "Period" },
    question = {
      ask = "How much mass makes a swing take twice as long?", values = { mass = 2 },
      answer = "Four times as much: 2 kg takes 1.99 s. The period is 2π √(m / k).",
    },
  },
  {
    title = "Where the energy is",
    text = "Energy passes between the motion, the height and the spring. The total stays at 1.00 J.",
    graphs = { "energy" }, overlays = { "arrows" }, speed = 0.5, sliders = { "damping", "pull" },
    question = {
      ask = "Now it swings in oil. What happens to the total?", values = { damping = 0.8 },
      answer = "It is still 1.00 J, if you count the heat. Find the least damping at which it never overshoots.",
    },
  },
}
