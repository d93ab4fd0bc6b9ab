-- Flap through the pipes, and feel each change of a number in mid-flight.
-- Lengths are pixels, time is in ticks, and y grows downward.
game { title = "Flappy", size = { 480, 720 }, tick_rate = 60, pixels_per_metre = 150, assets = "flappy" }

group "Flight"
local gravity = tunable("gravity", 0.42, { min = 0, max = 1.5, step = 0.03, unit = "px/tick²",
  help = "Added to the fall speed each tick. Under 0.35 floats; over 0.6 is hard to recover from" })
local jump = tunable("jump", -7.6, { min = -16, max = 0, step = 0.3, unit = "px/tick", help = "The speed of a flap" })
local max_fall = tunable("max_fall", 11, { min = 1, max = 30, step = 1, unit = "px/tick", help = "The fastest fall" })
local cooldown_ms = tunable("cooldown_ms", 90, { min = 0, max = 500, step = 10, unit = "ms",
  help = "The least time between flaps; an earlier press is dropped" })
local hit_scale = tunable("hit_scale", 0.75, { min = 0.2, max = 1.5, step = 0.05,
  help = "The hit box, as a share of the bird's size. 1 feels harsh; under 0.6 looks false" })
local flap_mode = tunable("flap_mode", "set", { choices = { "set", "add" },
  help = "Whether a flap sets the speed or adds to it. Try add, to feel why games do not" })
local hold_to_flap = tunable("hold_to_flap", false, { help = "Holding repeats the flap at the cooldown's pace" })

group "Difficulty"
local gap_start = tunable("gap_start", 190, { min = 40, max = 400, step = 10, unit = "px", help = "The first opening" })
local gap_end = tunable("gap_end", 140, { min = 40, max = 400, step = 10, unit = "px",
  help = "The opening at the end of the ramp. 140 is a practical minimum" })
local spacing_start = tunable("spacing_start", 250, { min = 100, max = 600, step = 10, unit = "px",
  help = "From one pipe's left edge to the next, at first" })
local spacing_end = tunable("spacing_end", 210, { min = 100, max = 600, step = 10, unit = "px",
  help = "The spacing at the end of the ramp. 210 is a practical minimum" })
local speed_start = tunable("speed_start", 2.2, { min = 0.5, max = 10, step = 0.1, unit = "px/tick",
  help = "How fast the pipes come at first" })
local speed_end = tunable("speed_end", 3.4, { min = 0.5, max = 10, step = 0.1, unit = "px/tick",
  help = "And at the end of the ramp. A reaction time under 0.8 s is memorising, not reacting" })
local ramp_score = tunable("ramp_score", 30, { min = 1, max = 100, step = 1, unit = "points",
  help = "The score by which each pair above has gone from start to end" })
local pipe_width = tunable("pipe_width", 78, { min = 10, max = 200, step = 2, unit = "px", help = "Of every pipe" })
local fair = tunable("fair", true, { narrows = true, help = "Keeps each gap within reach of the one before" })
tunable("swing", 0.6, { min = 0, max = 1, step = 0.05,
  help = "How much of that reach a fair course may ask for. All of it needs 10 presses a second" })
local invincible = tunable("invincible", false, { help = "Pipes do no harm and the floor holds; the score counts" })

group("Details", { folded = true })
local tick_rate = tunable("tick_rate", 60, { min = 15, max = 240, step = 15, unit = "ticks/s",
  help = "Speeds the whole game up or down. 45 to 120 is the useful range" })
local bird_size = tunable("bird_size", 24, { min = 8, max = 80, step = 2, unit = "px", help = "Its width and height" })
local bird_x = tunable("bird_x", 120, { min = 20, max = 400, step = 10, unit = "px", help = "From the left edge" })
tunable("tilt_up", -0.42, { min = -1.6, max = 0, step = 0.03, unit = "rad", help = "After a flap" })
tunable("tilt_down", 1.45, { min = 0, max = 1.6, step = 0.05, unit = "rad", help = "At full fall" })
local hover = tunable("hover", 8, { min = 0, max = 40, step = 1, unit = "px", help = "How far the waiting bird bobs" })
local hover_ms = tunable("hover_ms", 300, { min = 50, max = 1000, step = 10, unit = "ms", help = "Larger bobs slower" })
local gap_margin = tunable("gap_margin", 0.6, { min = 0.5, max = 2, step = 0.05, unit = "gaps",
  help = "The nearest that a gap's centre comes to the top or the bottom" })
local restart_ms = tunable("restart_ms", 500, { min = 0, max = 2000, step = 50, unit = "ms",
  help = "How long a flap is ignored after a crash" })

preset("floaty", { gravity = 0.27, jump = -5.8, max_fall = 7 })
preset("heavy", { gravity = 0.66, jump = -9.7, max_fall = 15 })
preset("moon", { gravity = 0.07, jump = -3.1, max_fall = 5, swing = 0.45 })
preset("hard", { gap_start = 150, gap_end = 120, speed_start = 3, speed_end = 4, hit_scale = 0.9, ramp_score = 15 })

game { tick_rate = tick_rate }
action("flap", { "space", "up", "mouse_left", "pad_a", cooldown_ms = cooldown_ms, repeats = hold_to_flap })

local floor = 720 - bird_size / 2
local bird = body("bird", {
  x = bird_x, y = 302.4, size = bird_size, hit_scale = hit_scale, player = true, frozen = true,
  gravity = gravity, max_fall = max_fall, floor = floor, fields = { hover_y = false },
})

-- The difficulty curve, and where each gap goes.
local function curve(score)
  local share = score >= ramp_score and 1 or score > 0 and score / ramp_score or 0
  return { gap = lerp(gap_start, gap_end, share), spacing = lerp(spacing_start, spacing_end, share),
    speed = lerp(speed_start, speed_end, share) }
end

local within_reach = require "lib.flappy_reach"
local function place(pipe, previous)
  local top = math.min(gap_margin * pipe.gap, game.height / 2)
  local bottom = game.height - top
  if fair and previous then top, bottom = within_reach(pipe, previous, top, bottom) end
  pipe.gap_y = top + (bottom - top) * random()
end

pipes { width = pipe_width, first_x = 600, moving = false, curve = curve, place = place }

-- The states.
local function flap(player)
  player = player or bird
  player.vy = (player.gravity_scale < 0 and -jump or jump) + (flap_mode == "add" and player.vy or 0)
  event("flapped", player)
end

state("ready", {
  enter = function()
    bird.hover_y = bird.y
    if bird.floor == floor then bird.floor = game.height - bird_size / 2 end -- a variant may be taller
  end,
  tick = function() bird.y = bird.hover_y + hover * math.sin(game.state_ms / hover_ms) end,
  flap = function() go "playing"; state("playing").flap() end,
})

state("playing", {
  round = true,
  enter = function() bird.frozen, pipes.moving = false, true end,
  flap = flap,
  pass = function(player, pipe) game.score = game.score + 1; event("scored", player, pipe) end,
  hit = function(player, what)
    if invincible or not player.player or what ~= "pipe" and what ~= "floor" and what ~= "ceiling" then return end
    event("crashed", player, what)
    go "game_over"
  end,
})

state("game_over", {
  enter = function() pipes.moving = false end,
  flap = function()
    if game.state_ms < restart_ms then return false end
    reset(); go "ready"
  end,
})

require "lib.flappy_look"
require "lib.flappy_readouts"
