-- How things look: paper, pieces, panels and buttons.
local grid = require "grid"
local pieces = require "pieces"

local look = { INK = "#33293b", FAINT = "#7d7386", GOOD = "#2f7d3b", BAD = "#d33a40" }

look.PAPERS = { "paper", "sky", "rose" }
look.PENS = { "#33293b", "#2f6fd0", "#2f9e58", "#f08a24", "#d8468f" }

local PAPER_IMAGES = { paper = "paper.png", sky = "sky.png", rose = "rose.png" }
local GROUND, WALL, RAMP, BAR = "#d9ab72", "#e58f74", "#b9c3d6", "#f3ead2"
local GRASS, PEBBLES, SCRATCHES, BRICKS = 1, 2, 3, 4
local SLICE = 24

local ICONS = {}
for frame, name in ipairs { "play", "retry", "menu", "hint", "edit", "undo", "redo", "save", "open", "share", "erase",
  "flip_x", "flip_y", "move", "paper", "clear", "watch" } do
  ICONS[name] = frame
end

sprite("chick.png", { frames = 60, fps = 30, size = 120 })
sprite("chick_afraid.png", { frames = 8, fps = 30, size = 120 })
sprite("chick_glad.png", { frames = 16, fps = 30, size = 120 })
sprite("chick_dazed.png", { frames = 24, fps = 30, size = 120 })
sprite("blot.png", { frames = 8, fps = 30, size = 64 })
sprite("blot_angry.png", { frames = 8, fps = 30, size = 64 })
sprite("hole.png", { frames = 18, fps = 30, size = 150 })
sprite("crate.png", { size = 100 })
sprite("burr.png", { size = 100 })
sprite("tiles.png", { frames = 4 })
sprite("star.png", { frames = 2 })
sprite("icons.png", { frames = ICONS.watch })

local pen = 1
local own_picture -- the author's, once the window has found it

function look.pen_color() return look.PENS[pen] or look.PENS[1] end
function look.recall_pen() pen = saved("pen", 1) end

function look.choose_pen(index)
  pen = index
  save("pen", index)
end

on("receive", function(key)
  if key == "@picture" then own_picture = saved(key) end
end)

function look.text(text, x, y, size, style)
  draw.text(text, x, y, pieces.with({ size = size, font = "display", align = "centre", color = look.INK }, style or {}))
end

-- Shrinks the text until it fits.
function look.fitted_text(text, x, y, size, width, color)
  local natural = draw.measure(text, { size = size, font = "display" })
  look.text(text, x, y, natural > width and math.floor(size * width / natural) or size, { color = color })
end

function look.box(image, x, y, width, height, opacity)
  draw.image(image, x + width / 2, y + height / 2, { width = width, height = height, slice = SLICE, opacity = opacity })
end

function look.star(x, y, size, earned) draw.image("star.png", x, y, { width = size, frame = earned and 1 or 2 }) end

-- A picture covers the field, and keeps its shape.
function look.paper(background)
  draw.image(PAPER_IMAGES[background] or "paper.png", game.width / 2, game.height / 2)
  if own_picture and own_picture.name == background then
    local scale = math.max(grid.WIDTH / own_picture.width, (grid.BOTTOM - grid.TOP) / own_picture.height)
    draw.image(background, grid.WIDTH / 2, (grid.TOP + grid.BOTTOM) / 2, { width = own_picture.width * scale })
  end
end

-- Asks the window for the level's picture, if it has one of its own.
function look.fetch_paper(background)
  if not PAPER_IMAGES[background] then send("picture", { name = background }) end
end

function look.bars()
  draw.rect(0, 0, game.width, grid.TOP, BAR)
  draw.rect(0, grid.BOTTOM, game.width, game.height - grid.BOTTOM, BAR)
  draw.rect(0, grid.TOP - 3, game.width, 3, look.INK)
  draw.rect(0, grid.BOTTOM, game.width, 3, look.INK)
end

function look.dashes(points, color)
  local PITCH, along = 22, 0
  for i = 3, #points, 2 do
    local x, y, to_x, to_y = table.unpack(points, i - 2, i + 1)
    local length = math.max(math.sqrt((to_x - x) ^ 2 + (to_y - y) ^ 2), 1)
    while along <= length do
      draw.circle(lerp(x, to_x, along / length), lerp(y, to_y, along / length), 5, color)
      along = along + PITCH
    end
    along = along - length
  end
  if #points > 0 then draw.circle(points[1], points[2], 13, { color = color, thickness = 4 }) end
end

-- Pieces. Each painter fills a box, given by its centre and size, at `scale` times the size in play.

local PAINT = {}

local function slab(color, tile_at)
  return function(piece, x, y, width, height, scale)
    local left, top, cell = x - width / 2, y - height / 2, grid.CELL * scale
    local columns, rows = pieces.size(piece)
    draw.rect(left + scale, top + scale, width - 2 * scale, height - 2 * scale, color)
    for row = 1, rows do
      for column = 1, columns do
        local frame = tile_at(column, piece.flip_y and rows + 1 - row or row)
        if frame then
          draw.image("tiles.png", left + (column - 0.5) * cell, top + (row - 0.5) * cell,
            { frame = frame, width = cell, flip_x = piece.flip_x, flip_y = piece.flip_y })
        end
      end
    end
    draw.image("edge.png", x, y,
      { width = width + 5 * scale, height = height + 5 * scale, slice = SLICE, corner = SLICE * scale })
  end
end

PAINT.wall = slab(WALL, function() return BRICKS end)
PAINT.ground = slab(GROUND, function(column, row)
  return row == 1 and GRASS or ({ PEBBLES, nil, SCRATCHES })[(column * 3 + row * row * 2) % 5]
end)

function PAINT.ramp(piece, x, y, width, height, scale)
  local corners = pieces.ramp_corners(piece, x, y, width - 2 * scale, height - 2 * scale)
  draw.polygon(corners, RAMP)
  for share = 0.2, 0.9, 0.2 do
    draw.line({ lerp(corners[3], corners[1], share), corners[2], corners[3], lerp(corners[4], corners[6], share) },
      { color = "#a2aec6", thickness = 3 * scale })
  end
  draw.polygon(corners, { color = look.INK, thickness = 4 * scale })
end

function PAINT.spikes(piece, x, y, width, height, scale)
  for column = 1, pieces.size(piece) do
    draw.image("spikes.png", x - width / 2 + (column - 0.5) * height, y, { scale = scale, flip_y = piece.flip_y })
  end
end

local function picture(image, sunk)
  return function(piece, x, y, _, _, scale)
    draw.image(image, x, y + sunk * scale, { scale = scale, flip_x = piece.flip_x, frame = scale < 1 and 1 or nil })
  end
end

PAINT.peg, PAINT.hole = picture("peg.png", 0), picture("hole.png", 0)
PAINT.chick, PAINT.crate, PAINT.burr = picture("chick.png", 8), picture("crate.png", 2), picture("burr.png", 8)

function look.piece(piece)
  local x, y, width, height = pieces.box(piece)
  PAINT[piece.kind](piece, x, y, width, height, 1)
end

function look.small_piece(piece, x, y, scale)
  local _, _, width, height = pieces.box(piece)
  PAINT[piece.kind](piece, x, y, width * scale, height * scale, scale)
end

-- The paper and the pieces that never move. The others are bodies, which draw themselves.
function look.scenery(level)
  look.paper(level.background)
  for _, piece in ipairs(level.pieces) do
    if pieces.kind(piece.kind).solid then look.piece(piece) end
  end
end

-- A button shows its `icon` and `label`, or whatever its `paint` draws round a point.
function look.button(button, mood)
  local x, y, width, height = table.unpack(button)
  local opacity = button.disabled and 0.35 or 1
  if mood == "pressed" then y = y + 3 end
  local image = button.lit and "button_lit.png" or mood == "resting" and "button.png" or "button_hover.png"
  look.box(image, x, y, width, height, opacity)
  if mood == "focused" then
    draw.rect(x - 3, y - 3, width + 6, height + 6, { color = "#2f6fd0", radius = 18, thickness = 6 })
  end
  x, y = x + width / 2, y + height / 2 - 3
  if button.paint then return button.paint(x, y) end
  local label = button.label and draw.measure(button.label, { size = 30, font = "display" }) + 10 or 0
  if button.icon then draw.image("icons.png", x - label / 2, y, { frame = ICONS[button.icon], opacity = opacity }) end
  if button.label then look.text(button.label, x + (button.icon and 25 or 0), y, 30, { opacity = opacity }) end
end

return look
