-- From constant speed to a bouncing ball, one rule at a time.
extends("ball", { step = "exact" })
game { title = "A bouncing ball" }

-- Large enough for the back of the room, and without the game's own hint.
body("ball", { size = 18 })
layer("bench", { y = 359 })
state("flying").draw = nil

lesson {
  seconds = 2, speed = 0.5, overlays = { "grid" }, graphs = { "height", "speed" },
  {
    title = "Constant speed",
    text = [[Sixty times a second, the ball's speed is added to its position. That is the only rule so far, so the
      dots are evenly spaced and the height graph is straight.]],
    values = { gravity = 0, floor = false, launch_vx = 2.5, launch_vy = -1.5 },
    sliders = { "launch_vx", "launch_vy" },
  },
  {
    title = "Gravity",
    text = "A second rule: each time, a little is added to the downward speed.",
    values = { floor = false, launch_vx = 6 }, seconds = 0.8, speed = 0.25,
    sliders = { "gravity", "launch_vy" },
    question = {
      ask = "Sketch the two graphs. Which one is a straight line?",
      answer = "The speed: it drops by 9.8 m/s every second, even at the top. The height is a parabola.",
    },
  },
  {
    title = "Double it",
    text = "This throw rises 0.57 m.",
    values = { launch_vx = 6, bounce = 0 }, seconds = 0.8, speed = 0.25,
    sliders = { "gravity", "launch_vy" },
    question = {
      ask = "What happens if I double gravity?", values = { gravity = 1.96 },
      answer = "It rises half as high, 0.28 m, in half the time. The speed graph is twice as steep.",
    },
  },
  {
    title = "A floor",
    text = [[A third rule: if the ball goes past the floor, put it back and stop its fall. It lands like wet clay, and
      slides on as if on ice.]],
    values = { bounce = 0, friction = 1, launch_vx = 2.5 },
    sliders = { "gravity", "launch_vy" },
  },
  {
    title = "Bounce",
    text = "Now the floor turns the speed round. With bounce at 1, no energy is lost.",
    values = { bounce = 1, friction = 1, launch_vx = 2.5 }, graphs = { "height", "energy" },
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
    values = { launch_vx = 3, bounce = 0.6 }, seconds = 2.5, graphs = { "speed_across", "energy" },
    sliders = { "bounce", "friction", "launch_vx" },
  },
}
