-- A violet pipe turns gravity over, and gusts hurry you along. It shows triggers and timed effects.
extends("flappy", { gap_start = 210, gap_end = 155, spacing_start = 290, spacing_end = 260, speed_end = 3 })
game { title = "Gravity flip", assets = "gallery" }

local flip_every = tunable("flip_every", 4, { min = 1, max = 12, step = 1, unit = "pipes",
  help = "How often it flips" })
local wind = tunable("wind", 1.35, { min = 0.5, max = 2, step = 0.05, help = "A gust multiplies the speed by this" })

local bird = body "bird"
local playing = state "playing"

local function flips(pipe) return pipe.number % flip_every == 0 end

local place = pipes.place
function pipes.place(pipe, previous)
  place(pipe, previous)
  if flips(pipe) then pipe.sprite = "flip_pipe.png" end
  -- Flappy's fair course counts on falling downward, so keep to steps that can be flown either way up.
  if previous then pipe.gap_y = clamp(pipe.gap_y, previous.gap_y - 120, previous.gap_y + 120) end
end

local function set_gravity(direction)
  bird.gravity_scale, bird.flip_y, bird.vy = direction, direction < 0, 0
  bird.ceiling = direction < 0 and bird.height / 2 or -1e9 -- upside down, the sky is the ground
end

on("scored", function(_, pipe)
  if not flips(pipe) then return end
  set_gravity(-bird.gravity_scale)
  sound "flip.wav"
  burst("flip", bird)
end)

on("crashed", function()
  if bird.gravity_scale < 0 then set_gravity(1) end
end)

-- The wind: a calm of 5 to 9 seconds, then a gust of 2.

function playing.calm()
  pipes.speed_scale = 1
  after(random(5000, 9000), "gust")
end

function playing.gust()
  pipes.speed_scale = wind
  sound "swish.wav"
  after(2000, "calm")
end

on("enter", function()
  if game.state == "playing" then event "calm" end
end)

local look = require "lib.flappy_look"
look.logo, look.tagline = "flip_title.png", "Violet pipes turn you over"
burst("flip", { count = 24, speed = 7, size = 10, color = "#d7b0ff" })

on("draw", function()
  if bird.gravity_scale < 0 then layer("sky", { color = "#7a5cd0" }) end
  if game.state ~= "playing" or pipes.speed_scale == 1 then return end
  for i = 1, 16 do
    local x, y = (i * i * 53 - game.state_ms * 1.1) % 700 - 110, i * 42
    draw.line({ x, y, x + 50 + i % 3 * 25, y }, { thickness = 3, opacity = 0.55 })
  end
end)
