-- The sky, the lights and the words.
local tween = require "lib.tween"

group "Juice"
local glow = tunable("glow", true, { help = "Light round the flames, and fireflies." })

layer("sky", { image = "sky.png" })
layer("clouds", { image = "clouds.png", y = 44, height = 50, parallax = 0.05, speed = 0.03 })
layer("peaks", { image = "peaks.png", bottom = -4, height = 100, parallax = 0.12 })
layer("far pines", { image = "far_pines.png", bottom = -4, height = 72, parallax = 0.3 })
layer("near pines", { image = "near_pines.png", bottom = -6, height = 80, parallax = 0.55 })

local INK, CREAM, GOLD, LILAC = "#1a1230", "#fff1d6", "#ffd070", "#c9b8e8"

local look = {}
local curtain, speech = { opacity = 0 }, { text = "", letters = 0 }

local function write(text, x, y, color, align, size)
  draw.text(text, x, y, { font = "ember.ttf", size = size or 8, color = color, align = align or "centre",
    outline = INK })
end

local function seconds() return game.tick / game.tick_rate end
local function blinks() return seconds() % 1 < 0.65 end

-- Lights.

local function shine(thing, color, scale, above)
  local x, y = draw.position(thing)
  local flicker = 0.85 + 0.15 * math.sin(seconds() * 7 + x)
  draw.image("glow.png", x, y - (above or 0), { color = color, scale = scale, opacity = flicker })
end

local function draw_lights()
  for _, spark in ipairs(bodies "spark") do shine(spark, "#ff9040", 0.75) end
  for _, crystal in ipairs(bodies "crystal") do
    if crystal.animation == "ready" then shine(crystal, "#40b0ff", 0.75) end
  end
  for _, lantern in ipairs(bodies "lantern") do
    if lantern.animation == "lit" then shine(lantern, "#ffb050", 2, 4) end
  end
  local fox = body "fox"
  if fox.visible and fox.can_dash then shine(fox, "#c06030", 1) end
  for i = 1, 26 do
    local time = seconds() * 0.4 + i * 5.3
    draw.rect(i * 67 % 448 + 12 * math.sin(time), 70 + i * 37 % 90 + 7 * math.sin(time * 1.7), 1, 1,
      { color = "#d8ff90", opacity = math.sin(time * 3) })
  end
end

on("backdrop", function()
  if glow then draw.group({ world = true, additive = true }, draw_lights) end
end)

on("draw", function()
  if curtain.opacity > 0 then draw.rect(0, 0, game.width, game.height, { color = INK, opacity = curtain.opacity }) end
end)

function look.fade(opacity) tween(curtain, 280, { opacity = opacity }) end

-- Words.

function look.say(text)
  speech.text, speech.letters = text, 0
  tween(speech, 28 * #text, { letters = #text }, "linear")
end

function look.caption()
  local height = math.floor(24 * tween.ease.out_cubic(math.min(game.state_ms / 400, 1)))
  draw.rect(0, 0, game.width, height, INK)
  draw.rect(0, game.height - height, game.width, height, INK)
  local left = (game.width - draw.measure(speech.text, { font = "ember.ttf", size = 8 })) // 2
  write(speech.text:sub(1, math.floor(speech.letters)), left, game.height - height + 12, CREAM, "left")
  write("Z to skip", game.width - 8, height - 12, "#70629b", "right")
end

function look.title(scores)
  local arrival = tween.ease.out_back(math.min(game.state_ms / 600, 1))
  draw.group({ x = 160, y = lerp(-30, 40, arrival) + 1.5 * math.sin(seconds() * 2) }, function()
    draw.image("title.png", 0, 0)
  end)
  if blinks() then write("Press Z", 160, 70, CREAM) end
  for place, entry in ipairs(scores) do
    write(entry.name, 120, 75 + 9 * place, LILAC, "left")
    write(entry.score, 200, 75 + 9 * place, GOLD, "right")
  end
end

function look.progress(sparks, room, rooms, hint)
  draw.image("spark.png", 10, 10)
  write(sparks, 17, 10, GOLD, "left")
  for i = 1, rooms do
    draw.image("lantern.png", game.width - 12 - 15 * (rooms - i), 11, { source = { i < room and 42 or 0, 0, 14, 14 } })
  end
  if body("fox").x < 110 then write(hint, 160, 26, LILAC) end
end

function look.naming(sparks, falls)
  draw.group({ x = 160, y = lerp(230, 90, tween.ease.out_back(math.min(game.state_ms / 500, 1))) }, function()
    draw.rect(-78, -50, 156, 100, { color = INK, opacity = 0.92 })
    draw.rect(-76, -48, 152, 96, { color = "#70629b", thickness = 1 })
    write("The lanterns are lit!", 0, -36, CREAM)
    write(game.score, 0, -19, GOLD, "centre", 16)
    write(("Sparks %d   Falls %d"):format(sparks, falls), 0, -3, LILAC)
    local width = draw.measure(game.text, { font = "ember.ttf", size = 16 })
    write(game.text, -4, 17, CREAM, "centre", 16)
    if blinks() then draw.rect(width // 2 - 3, 21, 8, 2, GOLD) end
    write("Type your name, then Enter", 0, 37, LILAC)
  end)
end

return look
