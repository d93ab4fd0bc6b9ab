-- A football is kicked over level ground.
game { title = "Projectiles", assets = "ball" }

local si = require "lib.si"

local angle = tunable("angle", 45, { label = "Launch angle", min = 0, max = 90, step = 1, unit = "°" })
local speed = tunable("speed", 20, { label = "Launch speed", min = 0, max = 25, step = 0.5, unit = "m/s" })
local drag = tunable("drag", 0, { label = "Air resistance", min = 0, max = 0.03, step = 0.001, unit = "kg/m",
  help = "Times the speed squared, it is the force. A football's is about 0.006" })
local mass = tunable("mass", 0.45, { label = "Mass", min = 0.1, max = 5, step = 0.05, unit = "kg" })
local gravity = tunable("gravity", 9.8, { label = "Gravity", min = 0, max = 25, step = 0.1, unit = "m/s²" })
local basket = tunable("basket", 0, { label = "Basket", min = 0, max = 60, step = 1, unit = "m", help = "0 is none" })

si.scene { left = -7, right = 67, bottom = -18, top = 42, ground = true }

-- The kick
local ball = si.body("ball", { speed = speed, angle = angle,
  mass = mass, gravity = gravity, friction = 0,
  player = true, sprite = "ball.png" })

si.drag(ball, { quadratic = drag })

readout("Range", function() return ball.on_floor and ball.x or nil end, { unit = "m" })

local function is_in_basket() return basket > 0 and ball.on_floor and math.abs(ball.x - basket) < 2 end

on("hit", function() sound "bounce.wav" end)

-- The look

local INK = "#39465e"

local function draw_launcher()
  local x, y = si.point(0, 0)
  local across, up = math.cos(math.rad(angle)), math.sin(math.rad(angle))
  draw.line({ x - 8 * across, y + 8 * up, x + 20 * across, y - 20 * up }, { color = INK, thickness = 22 })
  draw.polygon({ x - 18, y + 16, x, y - 4, x + 18, y + 16 }, "#a9703f")
end

local function draw_basket()
  local left, y = si.point(basket - 2, 0)
  local right = si.point(basket + 2, 0)
  draw.line({ left, y - 8, left + 4, y + 9, right - 4, y + 9, right, y - 8 }, { color = "#7a4a21", thickness = 4 })
end

on("backdrop", function()
  for i, cloud in ipairs { { 14, 31 }, { 40, 34 }, { 58, 27 } } do
    local x, y = si.point(cloud[1], cloud[2])
    draw.rect(x - 36, y, 72, 16, { color = "#f4faff", radius = 8 })
    draw.circle(x - 16 + 7 * i, y + 1, 13, "#f4faff")
  end
  draw_launcher()
end)

on("draw", function()
  if basket > 0 then draw_basket() end
  if not ball.on_floor then return end
  local x, y = si.point(ball.x, 0)
  local words = ("%.1f m"):format(ball.x) .. (is_in_basket() and ": in!" or "")
  draw.text(words, clamp(x - 8, 110, game.width - 8), y + 30,
    { size = 20, font = "bold", align = "right", color = "#ffffff", outline = "#23451f" })
end)

lesson {
  seconds = 3.2, overlays = { "grid" }, graphs = { "across", "height" }, sliders = { "angle", "speed" },
  {
    title = "Across and up",
    text = [[The ball leaves at 20 m/s, and lands 40.8 m away. The dots are evenly spaced across, but crowd together
      in height near the top. It makes two motions at once.]],
  },
  {
    title = "One force",
    text = "Once it has left, nothing pushes the ball along. This run stops at the top; P lets it go on.",
    overlays = { "grid", "arrows" }, graphs = { "speed_across", "speed" }, seconds = 1.45, speed = 0.25,
    question = {
      ask = "What is its velocity at the very top? What is the force there?", guess = "sentence",
      answer = "14.1 m/s across, as it is all the way. The force is its weight, 4.4 N, as it is all the way.",
    },
  },
  {
    title = "Low or high?",
    text = "At 30° it lands 35.3 m away, after 2.0 s.",
    values = { angle = 30 }, seconds = 5.2, graphs = {}, experiment = { slider = "angle", measure = "Range" },
    question = {
      ask = "Does it go further at 60°?", values = { angle = 60 },
      guess = { "Further", "Just as far", "Less far" },
      answer = "Just as far, 35.3 m. It flies for longer, 3.5 s, but is slower across. Which angle goes furthest?",
    },
  },
  {
    title = "Twice as fast", code = "The kick",
    text = "At 12 m/s it lands 14.7 m away.",
    values = { speed = 12 }, seconds = 3.8,
    question = {
      ask = "How far at twice the speed?", values = { speed = 24 }, guess = "number", unit = "m",
      answer = "Four times as far, 58.8 m: it is twice as fast across, for twice as long.",
    },
  },
  {
    title = "Add the air",
    text = "So far there has been no air. Air pushes against the motion, with the square of the speed.",
    overlays = { "grid", "arrows" }, graphs = { "energy" }, sliders = { "drag", "mass", "angle" }, speed = 0.5,
    question = {
      ask = "What does the air do to a football's path?", values = { drag = 0.006 },
      answer = "It lands after 29.2 m, and falls more steeply than it rose. The energy that it loses is heat.",
    },
  },
  {
    title = "Hit the basket",
    text = "The basket is 50 m away. Work out an angle and a speed, and then try them. Is there a second answer?",
    values = { basket = 50 }, seconds = 5.2, sliders = { "angle", "speed", "drag" },
    challenge = { goal = "Land in the basket.", won = is_in_basket },
  },
}
