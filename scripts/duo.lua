-- Two players, one sky: whoever flies further wins. It shows a second body with an action of its own.
extends "flappy"
game { title = "Two players", assets = "gallery" }

local cooldown_ms = tunable "cooldown_ms"
action("flap", { "space", "w", "mouse_left", "pad1_a", cooldown_ms = cooldown_ms })
action("flap_blue", { "enter", "up", "mouse_right", "pad2_a", cooldown_ms = cooldown_ms })

local brown = body("bird", { fields = { name = "Brown", points = 0 } })
local blue = body("blue", {
  x = brown.x - 44, y = brown.y, size = brown.size, hit_scale = brown.hit_scale, floor = brown.floor,
  gravity = brown.gravity, max_fall = brown.max_fall, player = true, frozen = true, sprite = "bluebird.png",
  fields = { name = "Blue", points = 0 },
})

local ready, playing = state "ready", state "playing"
local flap, crash = playing.flap, playing.hit

function playing.flap()
  return brown.player and flap()
end

function playing.flap_blue()
  return blue.player and flap(blue)
end

-- Either player starts the round, and both birds take off.
ready.flap_blue = ready.flap
state("game_over").flap_blue = state("game_over").flap
on("exit", function()
  if game.state == "ready" then blue.frozen, blue.vy = false, tunable "jump" end
end)

function playing.pass(bird, pipe)
  bird.points = bird.points + 1
  game.score = math.max(game.score, pipe.number)
  event("scored", bird, pipe)
end

-- The first to crash drops out and is left behind. The second ends the round.
function playing.hit(bird, what, other)
  if not bird.player or tunable "invincible" then return end
  if not (brown.player and blue.player) then return crash(bird, what, other) end
  bird.player, bird.scrolls = false, 1
  event("crashed", bird, what)
end

local look = require "lib.flappy_look"
look.logo, look.tagline, look.hint = "duo_title.png", "Who flies further?", "Brown: Space      Blue: Enter"
look.dazed["bluebird.png"] = "bluebird_dazed.png"

function look.remark()
  if brown.points == blue.points then return "A draw!" end
  local winner = brown.points > blue.points and brown or blue
  return ("%s wins by %d"):format(winner.name, math.abs(brown.points - blue.points))
end

sprite("bluebird.png", { frames = 3, fps = 12, size = { 1.5 * blue.width, 1.25 * blue.height } })
sprite("bluebird_dazed.png", { size = { 1.5 * blue.width, 1.25 * blue.height } })

on("draw", function()
  if game.state == "ready" then blue.y = blue.y - 8 * math.sin(game.state_ms / 300) end
  for _, bird in ipairs { brown, blue } do bird.flip_y = not bird.player end
end)
