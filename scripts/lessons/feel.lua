-- What makes a jump feel good. The lesson presses the keys, so that each change meets exactly the same player.
extends("platformer", { run_speed = 3, jump = -11, gravity = 0.55 })
game { title = "A jump that feels good", size = { 320, 260 } }

local pond = require "lib.pond"

-- A closer view, of a first level with a pit in place of its brick.
map("meadow", { y = 160, legend = pond.legend { ["@"] = "hero" }, rows = [[
  ..@.............
  """""""......"""
  %%%%%%%......%%%
  %%%%%%%......%%%
  %%%%%%%""""""%%%
]] })
kind("brick", { collides = false, visible = false })
camera { slack = { 24, 95 } }
layer("hills", { height = 170 })
layer("reeds", { height = 200 })

on("draw", pond.show_keys)

-- For the step that measures the jump over the pit.
local hero = body("hero", { fields = { fell = false } })
on("tick", function() hero.fell = hero.fell or hero.y > 195 end)
game { goal = function() return hero.x > 270 and hero.on_floor and not hero.fell end }

lesson {
  seconds = 2, speed = 0.5, overlays = { "trail" }, graphs = { "height" },
  {
    title = "Weight",
    text = "This frog is at full speed in one tick, and stops as suddenly. It is exact, but it feels like a cursor.",
    presses = { { 0.2, "right", 0.4 } }, seconds = 1.2, graphs = { "speed_across" },
    sliders = { "acceleration", "braking" },
    question = {
      ask = "How would you give it some weight?", values = { acceleration = 0.24, braking = 0.24 },
      answer = "Let the speed take a moment to change. Too long, and it is on ice.",
    },
  },
  {
    title = "Tap or hold",
    text = "A tap, and then a long press. Both jumps are the same.",
    presses = { { 0.1, "jump", 0.07 }, { 1, "jump", 0.5 } }, sliders = { "jump_cut", "jump" },
    question = {
      ask = "How can one key make both low and high jumps?", values = { jump_cut = 0.7 },
      answer = "Cut the upward speed when the key is let go.",
    },
  },
  {
    title = "Fall faster",
    text = "A real jump takes as long to come down as to go up. In a game, that feels like floating.",
    presses = { { 0.1, "jump", 0.5 } }, seconds = 1, graphs = { "height", "speed" },
    sliders = { "fall_gravity", "gravity" },
    question = {
      ask = "What if gravity were stronger only on the way down?", values = { fall_gravity = 2.5 },
      answer = "The jump is as high, but the player is back in control sooner.",
    },
  },
  {
    title = "But I pressed it!",
    text = "The key is pressed a twentieth of a second after the edge, as people often do.",
    presses = { { 0.1, "right", 1.35 }, { 0.7, "jump", 0.4 } }, sliders = { "coyote_ms", "run_speed" },
    question = {
      ask = "Should the game forgive that?", values = { coyote_ms = 100 },
      answer = "Most do. For a tenth of a second off the edge, a jump still works. It is called coyote time.",
    },
  },
  {
    title = "Too early",
    text = "The second press comes just before the landing, and is lost.",
    presses = { { 0.1, "jump", 0.3 }, { 0.72, "jump", 0.3 } }, sliders = { "buffer_ms", "gravity" },
    question = {
      ask = "What did the player mean?", values = { buffer_ms = 120 },
      answer = "To jump on landing. So keep the press for a moment: a jump buffer.",
    },
  },
  {
    title = "How forgiving?",
    text = [[Pipit has found a way over the pit, and tried its jump at every moment. The green bar shows where a press
      works. A person's presses are off by about 50 ms.]],
    presses = { { 0.1, "right", 1.35 }, { 0.7, "jump", 0.4 } }, overlays = { "slack" }, graphs = {},
    sliders = { "coyote_ms", "run_speed" },
    question = {
      ask = "What does a tenth of a second of coyote time buy?", values = { coyote_ms = 100 },
      answer = "About twice the slack, and so far fewer falls. The pit looks just as wide.",
    },
  },
  {
    title = "All together",
    text = [[None of this is true to physics. It is true to what the player meant. Arrows run and Space jumps: tune it
      until it feels like yours.]],
    values = {
      start_in = "pond", acceleration = 0.5, braking = 0.6, jump_cut = 0.55, fall_gravity = 1.5, coyote_ms = 100,
      buffer_ms = 120, jump = -12,
    },
    seconds = 0, speed = 1, overlays = {}, graphs = {}, sliders = { "jump", "air_control", "double_jump" },
  },
}
