-- Wasps guard the gaps. Spit a seed at one for a point, or be stung and lose some. It shows pools of bodies that hit
-- each other.
extends("flappy", { gap_start = 210, gap_end = 170, spacing_start = 300, spacing_end = 260, ramp_score = 50 })
game { title = "Shooter", assets = "gallery" }

local reload_ms = tunable("reload_ms", 220, { min = 50, max = 1000, step = 10, unit = "ms", help = "Between shots" })
local wasps = tunable("wasps", 0.6, { min = 0, max = 1, step = 0.1, help = "The share of the gaps that have a wasp" })
local sting = tunable("sting", 2, { min = 0, max = 10, step = 1, unit = "points", help = "What a sting costs" })

action("shoot", { "x", "right", "mouse_right", "pad_x", cooldown_ms = reload_ms, repeats = true })

local bird = body("bird", { hits = { "wasp" } })
kind("seed", { size = { 16, 10 }, vx = 9, right_wall = 490, hits = { "wasp" }, hits_pipes = true, sprite = "seed.png" })
kind("wasp", { size = 26, vy = 0.8, bounce = 1, scrolls = 1, left_wall = -30, sprite = "wasp.png" })

-- A wasp patrols by bouncing between a ceiling and a floor of its own.
local place = pipes.place
function pipes.place(pipe, previous)
  place(pipe, previous)
  if not previous or random() >= wasps then return end
  local reach = pipe.gap / 2 - 30
  spawn("wasp", {
    x = pipe.x + pipe.width / 2, y = pipe.gap_y + reach * (2 * random() - 1),
    ceiling = pipe.gap_y - reach, floor = pipe.gap_y + reach,
  })
end

local playing = state "playing"

function playing.shoot()
  spawn("seed", { x = bird.x + 16, y = bird.y })
  sound "shot.wav"
end

local function meet(wasp, shot)
  game.score = shot and game.score + 1 or math.max(game.score - sting, 0)
  sound(shot and "pop.wav" or "crash.wav")
  burst(shot and "swat" or "crash", wasp)
  shake(shot and 3 or 8, 200)
  wasp:remove()
end

local crash = playing.hit
function playing.hit(who, what, other)
  if what == "wasp" then meet(other, who ~= bird) elseif who == bird then crash(who, what, other) end
  if who.kind == "seed" or what == "wall" then who:remove() end
end

on("crashed", function()
  for _, seed in ipairs(bodies "seed") do seed:remove() end
end)

local look = require "lib.flappy_look"
look.logo, look.tagline, look.hint = "shooter_title.png", "Shoot the wasps before they sting", "Space flaps, X shoots"
look.medals = { 8, 25, 50, 100 }

sprite("wasp.png", { frames = 2, fps = 20, size = { 38, 32 } })
burst("swat", { count = 16, speed = 5, gravity = 0.12, scrolls = 1, color = "#ffc94d" })
layer("sky", { color = "#8f9cf0", bottom_color = "#ffe6e0" })
