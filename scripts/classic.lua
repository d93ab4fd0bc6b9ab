-- A wide, slow Flappy along the coast: a floaty bird, narrow gaps, and no ramp.
extends("flappy", {
  tick_rate = 100, gravity = 0.12, jump = -4, max_fall = 1e6, cooldown_ms = 0, hit_scale = 1, bird_x = 290,
  fair = false, pipe_width = 52, gap_start = 120, gap_end = 120,
  speed_start = 2 / 3, speed_end = 2 / 3,
  spacing_start = 200, spacing_end = 200, -- one every 3 s
})
game { title = "Classic", size = { 800, 600 }, assets = "classic" }

-- The hit box is 15 px smaller on every side, and the round ends when it touches the bottom edge.
local bird = body("bird", {
  y = 262.5, size = { 52, 45 }, hit_size = { 22, 15 }, floor = 600 - 15 / 2, step = "position_first",
})

pipes.first_x = 800
function pipes.place(pipe) pipe.gap_y = 100 + 300 * random() + pipe.gap / 2 end

local look = require "lib.flappy_look"
look.tagline = "Slow and steady"

sprite("bird.png", { size = { 52, 45 } })
sprite("dazed.png", { size = { 52, 45 } })
layer("sky", { color = "#4aa8f0", bottom_color = "#f2fdff" })
layer("clouds", { y = 60, height = 150, parallax = 0, speed = 2 })
layer("far", { image = "sea.png", bottom = 0, height = 170, parallax = 0.3 })
layer("near", { visible = false })
layer("ground", { visible = false })

on("draw", function()
  -- Flappy's tilt goes by the terminal speed, and there is none here.
  if game.state ~= "ready" then bird.angle = clamp(bird.vy / 8, -0.4, 1.2) end
end)

function look.remark() return ("You passed %d %s"):format(game.score, game.score == 1 and "pipe" or "pipes") end
