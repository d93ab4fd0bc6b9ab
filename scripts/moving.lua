-- The gaps slide up and down, further and faster as you go. It shows how to change each pipe as it is placed.
extends("flappy", { gap_start = 195, gap_end = 155, swing = 0.45 })
game { title = "Moving pipes", assets = "gallery" }

local travel = tunable("travel", 70, { min = 0, max = 200, step = 5, unit = "px",
  help = "How far a gap goes each way" })
local slide = tunable("slide", 1.1, { min = 0, max = 4, step = 0.1, unit = "px/tick", help = "How fast a gap slides" })

local place = pipes.place
function pipes.place(pipe, previous)
  place(pipe, previous)
  local share = clamp(0.4 + pipe.number / 25, 0, 1)
  pipe.min_y = math.max(pipe.gap_y - share * travel, 0.6 * pipe.gap)
  pipe.max_y = math.min(pipe.gap_y + share * travel, game.height - 0.6 * pipe.gap)
  pipe.vy = share * (pipe.number % 2 == 0 and slide or -slide)
end

local look = require "lib.flappy_look"
look.logo, look.tagline = "moving_title.png", "The gaps won't keep still"
layer("sky", { color = "#3fc1c9", bottom_color = "#f4fbdc" })
