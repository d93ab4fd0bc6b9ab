-- From constant speed to a bouncing ball, one rule at a time.
game { title = "A bouncing ball", assets = "ball" }

local si = require "lib.si"

local launch_vx = tunable("launch_vx", 1.3, { label = "Speed across", min = 0, max = 4, step = 0.1, unit = "m/s" })
local launch_vy = tunable("launch_vy", 6, { label = "Speed upward", min = -2, max = 7, step = 0.1, unit = "m/s" })
local gravity = tunable("gravity", 9.8, { label = "Gravity", min = 0, max = 25, step = 0.1, unit = "m/s²",
  help = "The Earth's is 9.8, and the Moon's 1.62" })
local has_floor = tunable("floor", true, { label = "Floor", help = "Without one, the ball falls for ever" })
local bounce = tunable("bounce", 0.5, { label = "Bounce", min = 0, max = 1, step = 0.05,
  help = "The share of its speed that it gets back" })
local friction = tunable("friction", 0.8, { label = "Friction", min = 0, max = 1, step = 0.05,
  help = "The share of its speed across that is left after touching the floor" })

preset("rubber", { bounce = 0.85, friction = 0.9, launch_vx = 0.9 })
preset("bean_bag", { bounce = 0.1, friction = 0.4 })
preset("moon", { gravity = 1.62, launch_vy = 2.4, launch_vx = 0.6 })

si.scene { left = -0.4, right = 3.6, bottom = -0.45, top = 2.75, ground = has_floor }

local ball = si.body("ball", {
  vx = launch_vx, vy = launch_vy, gravity = gravity, bounce = bounce, friction = friction, player = true,
  sprite = "ball.png",
})

action("launch", { "space", "mouse_left", "pad_a" })

on("launch", function()
  reset()
  sound "launch.wav"
end)

on("hit", function()
  if ball.vy > 0 then sound("bounce.wav", math.min(ball.vy / 4, 1)) end
end)

lesson {
  seconds = 2.5, speed = 0.5, overlays = { "grid" }, graphs = { "height", "speed" },
  {
    title = "Constant speed",
    text = [[Sixty times a second, the ball's speed is added to its position. That is the only rule so far, so the
      dots are evenly spaced and the height graph is straight.]],
    values = { gravity = 0, floor = false, launch_vx = 1.3, launch_vy = 0.9 },
    sliders = { "launch_vx", "launch_vy" },
  },
  {
    title = "Gravity",
    text = "A second rule: each time, a little is added to the downward speed.",
    values = { floor = false, launch_vx = 2.5 }, seconds = 1.25, speed = 0.25,
    sliders = { "gravity", "launch_vy" },
    question = {
      ask = "Sketch the two graphs. Which one is a straight line?",
      answer = "The speed: it drops by 9.8 m/s every second, even at the top. The height is a parabola.",
    },
  },
  {
    title = "Double it",
    text = "This throw rises 1.84 m.",
    values = { launch_vx = 2.5, bounce = 0, friction = 0 }, seconds = 1.3, speed = 0.25,
    sliders = { "gravity", "launch_vy" },
    question = {
      ask = "What happens if I double gravity?", values = { gravity = 19.6 },
      answer = "It rises half as high, 0.92 m, in half the time. The speed graph is twice as steep.",
    },
  },
  {
    title = "A floor",
    text = [[A third rule: if the ball goes past the floor, put it back and stop its fall. It lands like wet clay, and
      slides on as if on ice.]],
    values = { bounce = 0, friction = 1 },
    sliders = { "gravity", "launch_vy" },
  },
  {
    title = "Bounce",
    text = "Now the floor turns the speed round. With bounce at 1, no energy is lost.",
    values = { bounce = 1, friction = 1 }, graphs = { "energy" },
    sliders = { "bounce", "gravity" },
    question = {
      ask = "If a bounce halves the speed, how high is the next hop?", values = { bounce = 0.5 },
      answer = "A quarter as high. Half the speed is a quarter of the energy.",
    },
  },
  {
    title = "Friction",
    text = [[The last rule: touching the floor takes a share of the speed across. Five small rules, and it looks like
      a real ball. Can you make it a rubber ball? A bean bag?]],
    values = { bounce = 0.6 }, seconds = 3.5, graphs = { "speed_across", "energy" },
    sliders = { "bounce", "friction", "launch_vx" },
  },
}
