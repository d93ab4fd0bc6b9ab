-- Hit boxes and fairness: a close-up of a bird and a pipe.
game { title = "Hit boxes", size = { 240, 290 }, assets = "flappy" }

local hit_scale = tunable("hit_scale", 1, { min = 0.1, max = 1.5, step = 0.05,
  help = "The box, as a share of the picture" })
local clearance = tunable("clearance", 14, { min = -20, max = 40, step = 1, unit = "px",
  help = "From its middle to the lip" })
local speed = tunable("speed", 1.5, { min = 0.5, max = 120, step = 0.5, unit = "px/tick", help = "Of the pipes" })
local swept = tunable("swept", true, { help = "Check all the way from one tick to the next, and not only at each" })
local flies = tunable("flies", false, { help = "Gravity acts, and Space flaps" })

action("flap", { "space", "up", "mouse_left", "pad_a" })

local bird = body("bird", {
  x = 70, y = 150, size = { 36, 30 }, hit_scale = hit_scale, player = true, sprite = "bird.png",
  gravity = 0.14, frozen = true, floor = 275, ceiling = 0,
})

pipes {
  width = 44, first_x = speed > 40 and 110 + 3 * speed or 170, swept = swept, sprite = "pipe.png", moving = not flies,
  curve = function() return { gap = 84, speed = speed, spacing = flies and 170 or 20000 } end,
  place = function(pipe) pipe.gap_y = flies and random(105, 185) or 150 + clearance - 42 end,
}

state("flying", {
  flap = function()
    if flies then bird.frozen, pipes.moving, bird.vy = false, true, -2.7 end
  end,
  pass = function()
    game.score = game.score + 1
    sound "score.wav"
  end,
  hit = function(_, what)
    if what ~= "ceiling" then go "crashed" end
  end,
})

state("crashed", {
  enter = function()
    bird.frozen, pipes.moving, bird.sprite = true, false, "dazed.png"
    sound "crash.wav"
  end,
  flap = function()
    if game.state_ms < 400 then return end
    reset()
    go "flying"
  end,
})

-- The look

sprite("bird.png", { frames = 3, fps = 12 })
layer("sky", { color = "#4db4e8", bottom_color = "#eaf8ec" })
layer("hills", { image = "near.png", bottom = 0, height = 80, parallax = 0.4 })

-- A fast pipe is far past by the end of the tick in which it hits, so its way there is shown.
on("backdrop", function()
  local pipe = pipes[1]
  if not swept or speed <= 40 or not pipe then return end
  local top = pipe.gap_y + pipe.gap / 2
  draw.rect(pipe.x, top, pipe.width + speed, game.height, game.state == "crashed" and "#e8542f90" or "#ffffff70")
  draw.text("its path", pipe.x + pipe.width + speed / 2, top + 80, { size = 14, font = "bold", align = "centre",
    color = "#3b2a32" })
end)

on("draw", function()
  local verdict = game.state == "crashed" and "Crash!" or not flies and game.score > 0 and "Through!"
  local words = flies and (verdict and "Crash! Score " or "Score ") .. game.score or verdict or ""
  draw.text(words, 6, 18, { size = 18, font = "bold", color = "#fff6e0", outline = "#3b2a32" })
end)

lesson {
  seconds = 2.2, overlays = { "boxes" }, sliders = { "hit_scale", "clearance" },
  {
    title = "A near thing",
    text = "Watch closely. The bird is about to skim the top of that pipe.",
    overlays = {}, speed = 0.5,
    question = { ask = "Will it get through?", answer = "It crashes, with clear sky between the two. Is that fair?" },
  },
  {
    title = "What the game sees",
    text = [[The game does not look at pictures. It asks whether two boxes overlap, which takes just four comparisons.
      A round bird does not fill the corners of its box.]],
    speed = 0.5,
  },
  {
    title = "Err on the player's side",
    text = [[Shrink the box to three quarters, and the same flight gets through. Players never forgive a crash that
      they could not see, and never notice a lucky escape.]],
    values = { hit_scale = 0.75 },
  },
  {
    title = "Too kind",
    text = "This flight is much lower, and deserves its crash.",
    values = { hit_scale = 0.75, clearance = 4 },
    question = {
      ask = "Why not make the box tiny?", values = { hit_scale = 0.2 },
      answer = "The bird ploughs through the pipe, and nothing seems solid. Under about 0.6 it looks false.",
    },
  },
  {
    title = "Too fast to see",
    text = [[The pipe jumps 100 pixels each tick, and the boxes are checked only after each jump. It goes
      straight through.]],
    values = { hit_scale = 0.75, clearance = -20, speed = 100, swept = false }, seconds = 0.1, speed = 0.05,
    sliders = { "speed", "swept" },
    question = {
      ask = "How could the game notice?", values = { swept = true },
      answer = "By checking the whole path between two ticks. This is called a swept test.",
    },
  },
  {
    title = "Your turn",
    text = "Press Space to fly. Find the largest box that still feels fair, and see whether the class agrees.",
    values = { flies = true }, seconds = 0, sliders = { "hit_scale" },
  },
}
