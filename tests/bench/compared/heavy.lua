-- Frames that no cache makes cheap, or that are far larger than a game's. tests/bench/compare makes the pictures.
game { title = "Heavy", size = { 1280, 720 } }

local work = tunable("work", "images", { choices = { "images", "words", "lines", "turned", "spinning", "huge" } })
local side = tunable("side", 2048)

local frames = {}

function frames.images()
  for i = 0, 999 do
    draw.image(("tile%d.png"):format(i), i % 40 * 32 + game.tick % 50, i // 40 * 28, { scale = 0.5 })
  end
end

function frames.words()
  for i = 0, 499 do draw.text(("line%d %d"):format(i, game.tick * i), i % 10 * 128, i // 10 * 14, { size = 12 }) end
end

function frames.lines()
  for i = 1, 200 do draw.line({ 0, 3 * i, 1280, 720 - 3 * i + game.tick % 100 }, "#fff8") end
end

function frames.turned()
  for i = 0, 999 do
    local x, y = i % 40 * 32 + 16, i // 40 * 28 + 16
    local dx, dy = 12 * math.cos(i + game.tick / 20), 12 * math.sin(i + game.tick / 20)
    draw.polygon { x + dx, y + dy, x - dy, y + dx, x - dx, y - dy, x + dy, y - dx }
  end
end

function frames.spinning()
  draw.image("large.png", 640, 360, { width = 600, height = 600, angle = game.tick / 50 })
end

function frames.huge()
  draw.image("huge.png", 640, 360, { width = side, angle = game.tick / 50 })
end

on("draw", frames[work])
