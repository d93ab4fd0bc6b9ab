-- All that makes an event felt. The game can be won without any of it.
local tween = require "lib.tween"

group "Juice"
local squash = tunable("squash", 0.4, { min = 0, max = 0.8, help = "How much the fox stretches and squashes." })
local hit_stop_ms = tunable("hit_stop_ms", 50, { min = 0, max = 200, help = "All holds still at a dash or a blow." })
local shaking = tunable("shake", 2, { min = 0, max = 8, unit = "px", help = "Of the screen, and of a gamepad." })
local particles = tunable("particles", true, { help = "Dust, sparks and the dash's trail." })
local pitch_variety = tunable("pitch_variety", 0.1, { min = 0, max = 0.4, help = "At 0, every jump sounds the same." })
local trail_color = tunable("trail_color", "#ff7a4a")

burst("dust", { sprite = "dot.png", color = "#c9b8e8", count = 7, speed = 0.9, size = 2.4, life_ms = 350,
  direction = -math.pi / 2, spread = 3 })
burst("sparks", { sprite = "dot.png", color = "#ffb055", count = 22, speed = 2, size = 2.4, life_ms = 600,
  additive = true })
burst("frost", { sprite = "dot.png", color = "#7fdcff", count = 14, speed = 1.8, size = 2, additive = true })
burst("rubble", { sprite = "dot.png", color = "#d89a6a", count = 8, speed = 1.8, size = 3, gravity = 0.12 })
local echo = kind("echo", { sprite = "fox.png", animation = "dash", color = trail_color, additive = true,
  collides = false, z = -1 })

local juice = {}

local function puff(name, x, y)
  if particles then burst(name, x, y) end
end

-- A sound comes from the side of the screen that its cause is on.
local function play(name, from, pitch)
  local wobble = 1 + pitch_variety * math.sin(game.tick * 12.9)
  sound(name, { pitch = pitch or wobble, pan = (from.x - camera()) / game.width - 0.5 })
end

local function blow(strength)
  hit_stop(hit_stop_ms * strength)
  shake(shaking * strength, 200)
  rumble(shaking * strength / 8, 120)
end

-- 1 is wide and low, and -1 is tall and thin.
function juice.squash(thing, way)
  thing.scale_x, thing.scale_y = 1 + squash * way, 1 - squash * way
  tween(thing, 260, { scale_x = 1, scale_y = 1 }, "out_back")
end

function juice.jump(fox)
  juice.squash(fox, -1)
  puff("dust", fox.x, fox.y + 5)
  play("jump.wav", fox)
end

function juice.land(fox)
  juice.squash(fox, 0.8)
  puff("dust", fox.x, fox.y + 5)
  play("land.wav", fox)
end

function juice.dash(fox)
  juice.squash(fox, fox.dash.x == 0 and -1 or 1)
  blow(1)
  play("dash.wav", fox)
end

function juice.trail(fox)
  if not particles or game.tick % 2 == 0 then return end
  local ghost = spawn(echo, { x = fox.x, y = fox.y, flip_x = fox.flip_x, opacity = 0.8 })
  tween(ghost, 280, { opacity = 0 }, "linear", ghost.remove)
end

function juice.rubble(x, y) puff("rubble", x, y) end

function juice.smash(fox)
  blow(1.6)
  play("crash.wav", fox, 1.5)
end

function juice.crash(fox)
  blow(2)
  puff("sparks", fox.x, math.min(fox.y, map().height))
  play("crash.wav", fox)
end

-- Each spark rings a little higher than the last.
function juice.collect(spark, count)
  puff("sparks", spark.x, spark.y)
  play("chime.wav", spark, 1 + pitch_variety * count / 2)
end

function juice.refill(crystal)
  blow(0.6)
  puff("frost", crystal.x, crystal.y)
  play("chime.wav", crystal, 1.5)
end

function juice.light(lantern)
  juice.squash(lantern, -0.5)
  blow(1)
  puff("sparks", lantern.x, lantern.y - 4)
  play("light.ogg", lantern, 1)
end

return juice
