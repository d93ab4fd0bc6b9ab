-- Everyone gets the same course today, in every round, and a new one tomorrow. It shows the date and saved data.
extends "flappy"
game { title = "Daily", assets = "gallery" }

local function today()
  local date = saved("@date", { year = 2000, month = 1, day = 1 })
  return date.year * 10000 + date.month * 100 + date.day
end

-- Today's tries and best score. Yesterday's are forgotten.
local function record()
  local kept = saved("record", {})
  return kept.day == today() and kept or { day = today(), tries = 0, best = 0 }
end

-- Each round starts again from the day's seed. reset places the first pipes.
local ready = state "ready"
local wait = ready.enter
function ready.enter(previous)
  math.randomseed(today())
  reset()
  wait(previous)
end

on("crashed", function()
  local now = record()
  now.tries, now.best = now.tries + 1, math.max(now.best, game.score)
  save("record", now)
end)

local look = require "lib.flappy_look"
look.logo = "daily_title.png"
function look.tagline() return "The course for " .. tostring(today()):gsub("(%d%d)(%d%d)$", "-%1-%2") end
function look.remark() return ("Try %d today. The day's best is %d"):format(record().tries, record().best) end
layer("sky", { color = "#ffb877", bottom_color = "#fffbe0" })
