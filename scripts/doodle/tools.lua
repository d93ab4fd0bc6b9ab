-- The editor's tools. A tool may have `down`, `drag` and `up`, and `show`, which draws what a press would do.
local document = require "document"
local grid = require "grid"
local look = require "look"
local pen = require "pen"
local pieces = require "pieces"
local screen = require "screen"
local stage = require "stage"

local tools = {}

local HINT_INK = 0.6 * tunable "ink"
local OCCUPIED, VALID, REFUSED = "#ffe680", "#ffd21f", "#e5484d99"
local RIM = 5 -- so that the colour shows round a piece that fills its cells

local anchor -- where the press began: { x, y }, and for a move the `index` of the piece
local stroke

local function placed() return document.level().pieces end

local function index_at(x, y)
  if not grid.holds(x, y) then return nil end
  local column, row = grid.cell_at(x, y)
  return pieces.overlapped(placed(), pieces.new("peg", column, row, 1, 1))
end

local function tint(piece, color)
  local x, y, width, height = pieces.box(piece)
  draw.rect(x - width / 2 - RIM, y - height / 2 - RIM, width + 2 * RIM, height + 2 * RIM, color)
end

local function frame(piece, color)
  local x, y, width, height = pieces.box(piece)
  draw.rect(x - width / 2 - 6, y - height / 2 - 6, width + 12, height + 12,
    { color = color, thickness = 6, radius = 10 })
end

function tools.show_occupied()
  for _, piece in ipairs(placed()) do tint(piece, OCCUPIED) end
end

local function show_placement(piece, except)
  local refused = pieces.overlapped(placed(), piece, except)
  if not refused then tint(piece, VALID) end
  look.piece(piece)
  if refused then tint(piece, REFUSED) end
  frame(piece, refused and look.BAD or "#f5b800")
end

local function put(piece, index)
  if pieces.overlapped(placed(), piece, index) then return screen.refuse "Something is in the way" end
  document.set_piece(index, piece)
  sound "knock.wav"
end

local function highlight(color)
  return function(x, y)
    local index = index_at(x, y)
    if index then frame(placed()[index], color) end
  end
end

function tools.cancel() anchor, stroke = nil, nil end

-- A click places a piece at its usual size. Dragging stretches one that can stretch.
local function candidate(kind, x, y)
  local usual = pieces.snapped(pieces.new(kind.name, 1, 1, kind.size[1], kind.size[2]), x, y)
  if not (anchor and kind.wide) or math.abs(x - anchor.x) + math.abs(y - anchor.y) < grid.CELL / 4 then return usual end
  local column, row = grid.cell_at(anchor.x, anchor.y)
  local to_column, to_row = grid.cell_at(x, kind.tall and y or anchor.y)
  return pieces.new(kind.name, math.min(column, to_column), math.min(row, to_row),
    math.abs(to_column - column) + 1, math.abs(to_row - row) + 1)
end

for _, kind in ipairs(pieces.KINDS) do
  tools[kind.name] = {
    help = kind.help,
    down = function(x, y) anchor = grid.holds(x, y) and { x = x, y = y } or nil end,
    up = function(x, y)
      if anchor then put(candidate(kind, x, y), #placed() + 1) end
    end,
    show = function(x, y)
      if anchor or grid.holds(x, y) then show_placement(candidate(kind, x, y)) end
    end,
  }
end

local function carried(x, y)
  local piece = placed()[anchor.index]
  local centre_x, centre_y = pieces.box(piece)
  return pieces.snapped(piece, centre_x + x - anchor.x, centre_y + y - anchor.y)
end

tools.move = {
  help = "Move: drag a piece",
  down = function(x, y) anchor = index_at(x, y) and { x = x, y = y, index = index_at(x, y) } end,
  up = function(x, y)
    if anchor then put(carried(x, y), anchor.index) end
  end,
  show = function(x, y)
    if anchor then show_placement(carried(x, y), anchor.index) else highlight "#2f6fd0"(x, y) end
  end,
}

local function erase(x, y)
  local index = index_at(x, y)
  if not index then return end
  document.set_piece(index, nil)
  sound "scratch.wav"
end

tools.erase = { help = "Erase a piece, as a right click does", down = erase, drag = erase, show = highlight(look.BAD) }

local function flipper(key, help)
  local function flip(x, y)
    local index = index_at(x, y)
    if index then put(pieces.with(placed()[index], { [key] = not placed()[index][key] }), index) end
  end
  return { help = help, down = flip, show = highlight "#2f6fd0" }
end

tools.flip_x = flipper("flip_x", "Flip a piece from left to right")
tools.flip_y = flipper("flip_y", "Flip a piece upside down")

-- The pen needs the pieces as bodies. The editor paints them itself, so these are not shown.
local function start_hint(x, y)
  if not grid.holds(x, y) then return end
  stage.build(document.level())
  for _, thing in ipairs(bodies()) do thing.visible = false end
  stroke = pen.start(HINT_INK, x, y)
end

tools.hint = {
  help = "Draw a hint for the player. A click removes it",
  down = start_hint,
  drag = function(x, y)
    if stroke then pen.move(stroke, x, y) end
  end,
  up = function()
    if stroke then document.change { hint = pen.finish(stroke) or {} } end
  end,
  show = function()
    if not stroke then return end
    draw.line(stroke.points, { color = "#2f6fd0", thickness = 8 })
    draw.rect(0, grid.TOP, grid.WIDTH * (1 - stroke.length / HINT_INK), 12, "#2f6fd0")
  end,
}

return tools
