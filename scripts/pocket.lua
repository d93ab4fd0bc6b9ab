-- Another Flappy's rules, restated exactly and from nothing. Where such games disagree, there is a tunable.
game { title = "Pocket", size = { 288, 512 }, tick_rate = 30, assets = "pocket" }

local gravity = tunable("gravity", 1, { min = 0, max = 3, step = 0.1, unit = "px/tick²",
  help = "Added to the fall speed" })
local jump = tunable("jump", -9, { min = -20, max = 0, step = 0.5, unit = "px/tick",
  help = "The speed on a flap's tick" })
local max_fall = tunable("max_fall", 10, { min = 1, max = 30, step = 1, unit = "px/tick", help = "The fastest fall" })
local gap = tunable("gap", 100, { min = 40, max = 200, step = 5, unit = "px", help = "The height of the opening" })
local spacing = tunable("spacing", 144, { min = 60, max = 400, step = 4, unit = "px",
  help = "From one pipe to the next" })
local speed = tunable("speed", 4, { min = 1, max = 10, step = 0.5, unit = "px/tick", help = "How fast the pipes come" })

group "Where Flappies differ"
local order = tunable("order", "speed_first", {
  choices = { "speed_first", "position_first" }, help = "Which of the two changes first in a tick",
})
local ceiling = tunable("ceiling", "none", { choices = { "none", "solid", "deadly" }, help = "The top of the screen" })
local gaps = tunable("gaps", "steps", {
  choices = { "steps", "anywhere" }, help = "A gap's top is one of 100, 110 ... 170, or anywhere between",
})

local FLOOR = 0.79 * 512

action("flap", { "space", "up", "mouse_left", "pad_a" })

local bird = body("bird", {
  x = 74, y = 256, size = { 34, 24 }, player = true, frozen = true, sprite = "bird.png",
  gravity = gravity, max_fall = max_fall, step = order, floor = FLOOR - 12,
})
if ceiling ~= "none" then bird.ceiling = 12 end

pipes {
  width = 52, first_x = 388, moving = false, swept = false, score_at = "centre", sprite = "pipe.png",
  curve = function() return { gap = gap, speed = speed, spacing = spacing } end,
  place = function(pipe)
    local top = gaps == "steps" and 10 * random(10, 17) or 100 + 70 * random()
    pipe.gap_y = top + pipe.gap / 2
  end,
}

local function flap()
  -- No gravity acts on a flap's tick. If the speed changes first, take off what is about to be added.
  bird.vy = order == "speed_first" and jump - gravity or jump
  sound "flap.wav"
end

state("ready", {
  enter = reset,
  flap = function()
    go "playing"
    flap()
  end,
})

state("playing", {
  round = true,
  enter = function() bird.frozen, pipes.moving = false, true end,
  flap = flap,
  pass = function()
    game.score = game.score + 1
    sound "score.wav"
  end,
  hit = function(_, what)
    if what ~= "ceiling" or ceiling == "deadly" then go "game_over" end
  end,
})

state("game_over", {
  enter = function()
    pipes.moving, bird.flip_y, bird.frame = false, true, 2
    sound "crash.wav"
    shake(6)
  end,
  flap = function()
    if game.state_ms >= 500 then go "ready" end
  end,
})

-- The look: an old handheld, with four greens.

local DARK, LIGHT = "#1f3524", "#e4efb4"

game { background = "#c9dc8e", pixelated = true }
sprite("bird.png", { frames = 3 })
sprite("letters.png", { frames = 36, columns = 18 })
layer("clouds", { image = "clouds.png", y = 150, height = 80, parallax = 0.1, speed = 0.2 })
layer("hills", { image = "hills.png", bottom = 107, height = 64, parallax = 0.25 })
layer("ground", { image = "ground.png", bottom = 0, height = 108, parallax = 1, over = "pipes" })

-- Writes in the middle of a line, with squares that are `square` pixels wide.
local function write(text, y, square)
  for i = 1, #text do
    local letter = tonumber(text:sub(i, i), 36)
    local x = 144 + (6 * i - 3 * #text - 3) * square + square // 2
    if letter then draw.image("letters.png", x, y, { frame = letter + 1, width = 6 * square, color = DARK }) end
  end
end

local function panel(y, width, height)
  draw.rect(140 - width / 2, y - height / 2 - 4, width + 8, height + 8, DARK)
  draw.rect(144 - width / 2, y - height / 2, width, height, LIGHT)
end

on("draw", function()
  if game.state == "ready" then
    panel(98, 244, 60)
    write("POCKET", 101, 6)
  elseif game.state == "game_over" then
    panel(180, 244, 100)
    write("GAME OVER", 168, 4)
    write(("BEST %.0f"):format(game.best), 206, 2)
  end
  if game.state ~= "ready" then write(("%.0f"):format(game.score), 454, 6) end
  if game.state ~= "playing" and game.state_ms % 1000 < 700 then write("PRESS SPACE", 490, 2) end
end)
