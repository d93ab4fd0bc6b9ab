-- How Flappy looks and sounds. Nothing here changes how it plays.
--
-- A variant restyles it by declaring a sprite, layer or burst again, by having a picture or sound of the same name, or
-- by changing this table, which `require "lib.flappy_look"` gives it.
---@class FlappyLook
---@field tagline? string|fun(): string Under the logo: a variant's title unless given
---@field remark? string|fun(): string At the foot of the card: how far the next medal is, unless given
local look = {
  logo = "title.png",
  hint = "Press Space or click to flap",
  ink = "#3b2a32",
  paper = "#fff6e0",
  medals = { 5, 15, 30, 60 }, -- the score that wins each
  dazed = { ["bird.png"] = "dazed.png" }, -- what each bird's picture becomes in a crash
  screens = {}, -- what is drawn in each state
}

local GOLD, FAINT = "#ffc94d", "#a8794f"
local METALS = { "bronze", "silver", "gold", "crystal" }
local CARD_MS, MEDAL_MS = 200, 800 -- when each appears after a crash

-- The scene

layer("sky", { color = "#4db4e8", bottom_color = "#eaf8ec" })
layer("clouds", { image = "clouds.png", y = 150, height = 98, parallax = 0.08, speed = 0.12 })
layer("far", { image = "far.png", bottom = 54, height = 150, parallax = 0.15 })
layer("near", { image = "near.png", bottom = 0, height = 116, parallax = 0.4 })
layer("ground", { image = "ground.png", bottom = 0, height = 28, parallax = 1, over = "pipes" })
pipes.sprite = "pipe.png"

do -- The tail and the beak stick out beyond the body.
  local bird = body "bird"
  local size = { bird.width * 1.5, bird.height * 1.25 }
  bird.sprite = "bird.png"
  sprite("bird.png", { frames = 3, fps = 12, size = size })
  sprite("dazed.png", { size = size })
end

sprite("digits.png", { frames = 10 })
sprite("medals.png", { frames = 5 })
music("music.ogg", 0.5)

-- The tilt is set while drawing, which play never sees.
local jump, max_fall, tilt_up, tilt_down = tunable "jump", tunable "max_fall", tunable "tilt_up", tunable "tilt_down"

on("draw", function()
  for _, player in ipairs(bodies()) do
    if player.player and not player.frozen then
      local down = player.gravity_scale < 0 and -1 or 1
      local share = player.on_floor and 1 or (player.vy * down - jump) / math.max(max_fall - jump, 1)
      player.angle = down * lerp(tilt_up, tilt_down, clamp(share, 0, 1))
    end
  end
end)

-- Feedback

burst("flap", {
  count = 5, speed = 2.4, direction = 2.1, spread = 1.2, size = 10, life_ms = 380, scrolls = 0.6, color = "#ffffffb0",
})
burst("score", { count = 7, speed = 4, size = 15, life_ms = 420, scrolls = 0.3, sprite = "sparkle.png", color = GOLD })
burst("crash", {
  count = 11, speed = 4.5, gravity = 0.05, size = 17, spin = 0.12, life_ms = 950, sprite = "feather.png",
})

local scored_at = -1000 -- the tick

local function medal()
  local won = 0
  while won < #METALS and game.score >= look.medals[won + 1] do won = won + 1 end
  return won
end

on("flapped", function(bird)
  sound "flap.wav"
  burst("flap", bird)
end)

on("scored", function(bird)
  scored_at = game.tick
  sound "score.wav"
  burst("score", bird)
end)

on("crashed", function(bird)
  bird.sprite = look.dazed[bird.sprite] or bird.sprite
  sound "crash.wav"
  burst("crash", bird)
  shake(9, 400)
end)

on("enter", function()
  if game.state ~= "game_over" then return end
  after(CARD_MS, "show_card")
  after(MEDAL_MS, "show_medal")
end)

local game_over = state "game_over"

function game_over.show_card() sound("swish.wav", 0.7) end

function game_over.show_medal()
  if medal() > 0 or game.new_best then sound "medal.wav" end
end

-- Drawing. These take x from the middle of a 480 by 720 screen and y from its top, and fit that to the game's size.

local function place(x, y)
  local unit = math.min(game.width / 480, game.height / 720)
  return game.width / 2 + x * unit, game.height / 2 + (y - 360) * unit, unit
end

function look.image(name, x, y, width, style)
  local left, top, unit = place(x, y)
  style = style or {}
  style.width, style.height = width * unit, nil
  draw.image(name, left, top, style)
end

function look.text(text, x, y, size, color, opacity)
  local left, top, unit = place(x, y)
  draw.text(text, left, top, { size = size * unit, font = "bold", align = "centre", color = color, opacity = opacity })
end

function look.box(x, y, width, height, radius, color, opacity)
  local left, top, unit = place(x - width / 2, y - height / 2)
  draw.rect(left, top, width * unit, height * unit, { radius = radius * unit, color = color, opacity = opacity })
end

-- Text on a dark pill, which can be read over any scenery.
function look.label(text, y, size, color, opacity)
  opacity = opacity or 1
  local width = draw.measure(text, { size = size, font = "bold" })
  local fit = math.min(420 / width, 1)
  look.box(0, y, width * fit + 1.7 * size, 2 * size, size, look.ink, 0.9 * opacity)
  look.text(text, 0, y, size * fit, color or look.paper, opacity)
end

-- A whole number in the big digits.
function look.number(number, x, y, size, color)
  local digits = ("%.0f"):format(number // 1)
  if number < 0 or #digits > 12 then return look.text(digits, x, y, size, look.ink) end
  local step = size * 0.8
  for i = 1, #digits do
    local style = { frame = (tonumber(digits:sub(i, i)) or 0) + 1, color = color }
    look.image("digits.png", x + (i - (#digits + 1) / 2) * step, y, size, style)
  end
end

-- Goes from 0 to 1 in `ms`, beginning `start` ms into the state.
local function progress(start, ms) return clamp((game.state_ms - start) / ms, 0, 1) end

-- Overshoots a little before it settles.
local function spring(share)
  local left = 1 - share
  return 1 - left * left * (2.1 * left - 1.1)
end

local function text_of(text) return type(text) == "function" and text() or text end

local function pulse() return 0.93 + 0.07 * math.sin(game.state_ms / 220) end

local function draw_title(rise, opacity)
  local tagline = look.tagline or game.title ~= "Flappy" and game.title
  look.image(look.logo, 0, 124 - rise, 330, { opacity = opacity })
  if tagline then look.label(text_of(tagline), 206 - rise, 16, GOLD, opacity) end
end

function look.screens.ready()
  draw_title(4 * math.sin(game.state_ms / 500), 1)
  look.label(look.hint, 430, 19, look.paper, pulse())
  if game.best > 0 then look.label(("Best  %.0f"):format(game.best), 476, 15, GOLD) end
end

function look.screens.playing()
  local begun = progress(0, 220)
  local pop = 1 - clamp((game.tick - scored_at) / game.tick_rate / 0.22, 0, 1)
  local past_best = game.best > 0 and (game.new_best or game.score > game.best)
  if begun < 1 then draw_title(60 * begun, 1 - begun) end
  look.number(game.score, 0, lerp(-40, 76, spring(begun)), 50 + 20 * pop * pop, past_best and GOLD or "#ffffff")
end

local function draw_medal(x, y)
  local won, shown = medal(), progress(MEDAL_MS, 260)
  if won == 0 or shown < 1 then look.image("medals.png", x, y, 92, { frame = 1 }) end
  if won == 0 or shown == 0 then return end
  look.image("medals.png", x, y + 4, 92 * spring(shown), { frame = won + 1 })
  local turn = game.state_ms // 700 * 2.4
  local glint = math.sin(game.state_ms % 700 / 700 * math.pi)
  look.image("sparkle.png", x + 28 * math.cos(turn), y - 8 + 28 * math.sin(turn), 1 + 24 * glint)
end

local function next_medal()
  local wanted = look.medals[medal() + 1]
  return wanted and ("%.0f more for the %s medal"):format(wanted - game.score, METALS[medal() + 1]) or "Top of the sky!"
end

local function digit_size(number) return math.min(42, 108 / #("%.0f"):format(number)) end

local function draw_card(y)
  local counted = progress(CARD_MS + 200, MEDAL_MS - CARD_MS - 200)
  local is_new = game.new_best and counted == 1
  look.box(0, y + 3, 368, 194, 24, look.ink)
  look.box(0, y, 360, 180, 20, look.paper)
  draw_medal(-112, y - 14)
  look.text("SCORE", 8, y - 54, 16, FAINT)
  look.number(game.score * counted, 8, y - 5, digit_size(game.score), GOLD)
  look.text(is_new and "NEW BEST" or "BEST", 112, y - 54, 16, is_new and "#d9482f" or FAINT)
  look.number(game.best, 112, y - 5, digit_size(game.best), is_new and "#ff8f6b" or "#8fe0d8")
  look.text(text_of(look.remark or next_medal), 0, y + 62, 16, FAINT)
end

function look.screens.game_over()
  local flash, arrived = 1 - progress(0, 160), progress(CARD_MS, 340)
  if flash > 0 then draw.rect(0, 0, game.width, game.height, { opacity = 0.55 * flash }) end
  if arrived == 0 then return look.number(game.score, 0, 76, 50) end
  look.image("game_over.png", 0, lerp(130, 196, spring(arrived)), 320, { opacity = arrived })
  draw_card(lerp(860, 350, spring(arrived)))
  look.label("Flap to play again", 500, 19, look.paper, progress(CARD_MS + 340, 200) * pulse())
end

on("draw", function()
  local screen = look.screens[game.state]
  if screen then screen() end
end)

return look
