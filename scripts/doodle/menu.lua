-- The first screen: the levels, with the stars won on each.
local campaign = require "campaign"
local editor = require "editor"
local grid = require "grid"
local look = require "look"
local pieces = require "pieces"
local play = require "play"
local screen = require "screen"

local ACROSS, WIDTH, HEIGHT, GAP, TOP = 4, 164, 280, 14, 290
local SCALE = 0.18

local function next_level()
  for number in ipairs(campaign.LEVELS) do
    if campaign.stars(number) == 0 then return number end
  end
end

local function paint_card(number, x, y)
  local level, top = campaign.LEVELS[number], y - HEIGHT / 2 + 16
  local width, height = grid.WIDTH * SCALE, (grid.BOTTOM - grid.TOP) * SCALE
  draw.rect(x - width / 2, top, width, height, { color = "#eaf3f6", radius = 4 })
  for _, piece in ipairs(level.pieces) do
    local piece_x, piece_y = pieces.box(piece)
    look.small_piece(piece, x - width / 2 + piece_x * SCALE, top + (piece_y - grid.TOP) * SCALE, SCALE)
  end
  look.fitted_text(number .. "  " .. level.name, x, top + height + 21, 23, WIDTH - 20)
  for star = 1, 3 do look.star(x + (star - 2) * 36, top + height + 56, 34, star <= campaign.stars(number)) end
end

local function list_buttons()
  local list, left, suggested = {}, (game.width - ACROSS * (WIDTH + GAP) + GAP) / 2, next_level()
  for number in ipairs(campaign.LEVELS) do
    local column, row = (number - 1) % ACROSS, (number - 1) // ACROSS
    list[number] = { left + column * (WIDTH + GAP), TOP + row * (HEIGHT + GAP), WIDTH, HEIGHT,
      lit = number == suggested, paint = function(x, y) paint_card(number, x, y) end,
      run = function() play.open_shipped(number) end }
  end
  list[#list + 1] = { 215, 1184, 320, 84, icon = "edit", label = "Make a level", run = editor.resume }
  return list
end

local function paint()
  draw.image("title.png", 375, 118)
  draw.image("chick.png", 78, 140)
  draw.image("blot.png", 672, 76 + 6 * math.sin(game.state_ms / 260))
  look.text("One line to keep the chick safe", 375, 238, 30)
  look.text("Have a level's code? Paste it with Ctrl+V", 375, 1298, 22, { color = look.FAINT })
end

screen.state("menu", { buttons = list_buttons, paint = paint }, {
  enter = function() reset() end,
  backdrop = function() look.paper "paper" end,
  confirm = function() play.open_shipped(next_level() or 1) end,
})
