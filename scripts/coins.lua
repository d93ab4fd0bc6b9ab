-- Collect coins to earn a shield, which takes one crash for you. It shows pickups, a death that is cancelled, and
-- saved data.
extends "flappy"
game { title = "Coins", assets = "gallery" }

local price = tunable("price", 5, { min = 1, max = 12, step = 1, help = "How many coins make a shield" })

local bird = body("bird", { hits = { "coin" }, fields = { coins = 0 } })
kind("coin", { size = 30, scrolls = 1, left_wall = -20, sprite = "coin.png" })

local function shielded() return bird.coins >= price end

-- A coin hangs between each two pipes, a little off the easy path.
local place = pipes.place
function pipes.place(pipe, previous)
  place(pipe, previous)
  if not previous then return end
  local x = (previous.x + previous.width + pipe.x) / 2
  spawn("coin", { x = x, y = (previous.gap_y + pipe.gap_y) / 2 + random(-45, 45) })
end

local function collect(coin)
  burst("score", coin)
  coin:remove()
  sound(bird.coins + 1 == price and "shield.wav" or "coin.wav")
  bird.coins = bird.coins + 1
  save("bank", saved("bank", 0) + 1)
end

local function break_shield(pipe)
  bird.coins = 0
  if pipe then pipe.solid, pipe.color = false, "#ffffff70" else bird.vy = 1.4 * tunable "jump" end
  sound "pop.wav"
  burst("pop", bird)
  shake(5)
end

local playing = state "playing"
local crash = playing.hit
function playing.hit(who, what, other)
  if who.kind == "coin" then who:remove() -- it has left the screen
  elseif what == "coin" then collect(other)
  elseif shielded() then break_shield(other)
  else crash(who, what, other) end
end

local look = require "lib.flappy_look"
look.logo, look.tagline = "coins_title.png", price .. " coins make a shield"
function look.remark() return ("Coins in the bank: %d"):format(saved("bank", 0)) end

sprite("coin.png", { frames = 6, size = 28 })
burst("pop", { count = 18, speed = 6, color = "#c9f6ff" })

on("draw", function()
  for i = 1, price do
    draw.image("coin.png", 26 * i, 28, { frame = 1, width = 22, color = i <= bird.coins and "#ffffff" or "#00204040" })
  end
  if not shielded() then return end
  local x, y = draw.position(bird)
  draw.image("shield.png", x, y, { width = 54 + 3 * math.sin(game.state_ms / 120), world = true })
end)
