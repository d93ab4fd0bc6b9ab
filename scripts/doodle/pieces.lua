-- What levels are made of. A piece is { kind, first, last, flip_x, flip_y }, where `first` and `last` are the
-- { column, row } of its top left and bottom right cells. Pieces are never changed, only replaced.
local grid = require "grid"

local pieces = {}

-- `size` is in cells. A kind that is `wide` or `tall` may be any size in that direction.
pieces.KINDS = {
  { name = "chick", size = { 2, 2 }, help = "Chick: the one to keep safe" },
  { name = "hole", size = { 3, 3 }, help = "Black hole: blots drop out of it" },
  { name = "ground", size = { 3, 1 }, wide = true, tall = true, solid = true, help = "Ground: drag to stretch it" },
  { name = "wall", size = { 1, 3 }, wide = true, tall = true, solid = true, help = "Wall: drag to stretch it" },
  { name = "ramp", size = { 2, 2 }, wide = true, tall = true, solid = true, help = "Ramp: drag to stretch it" },
  { name = "peg", size = { 1, 1 }, solid = true, help = "Peg: something to hang a line on" },
  { name = "spikes", size = { 1, 1 }, wide = true, solid = true, help = "Spikes: they hurt. Drag for a row" },
  { name = "crate", size = { 2, 2 }, help = "Crate: it falls, and can be pushed" },
  { name = "burr", size = { 2, 2 }, help = "Burr: it falls, rolls and hurts" },
}

function pieces.kind(name)
  for _, kind in ipairs(pieces.KINDS) do
    if kind.name == name then return kind end
  end
end

function pieces.new(kind, column, row, columns, rows)
  return { kind = kind, first = { column, row }, last = { column + columns - 1, row + rows - 1 },
    flip_x = false, flip_y = false }
end

-- A copy with some fields changed. It serves for a whole level too.
function pieces.with(original, changes)
  local copy = {}
  for key, value in pairs(original) do copy[key] = value end
  for key, value in pairs(changes) do copy[key] = value end
  return copy
end

-- In cells.
function pieces.size(piece) return piece.last[1] - piece.first[1] + 1, piece.last[2] - piece.first[2] + 1 end

-- Its centre and size, in pixels.
function pieces.box(piece)
  local columns, rows = pieces.size(piece)
  local x, y = grid.centre_of((piece.first[1] + piece.last[1]) / 2, (piece.first[2] + piece.last[2]) / 2)
  return x, y, columns * grid.CELL, rows * grid.CELL
end

-- The piece moved as near to a point as whole cells allow. An odd size centres on a cell, an even one on a corner.
function pieces.snapped(piece, x, y)
  local columns, rows = pieces.size(piece)
  local column, row = grid.cell_at(x - (columns - 1) * grid.CELL / 2, y - (rows - 1) * grid.CELL / 2)
  column, row = math.min(column, grid.COLUMNS - columns + 1), math.min(row, grid.ROWS - rows + 1)
  return pieces.with(piece, { first = { column, row }, last = { column + columns - 1, row + rows - 1 } })
end

-- The corners of a ramp that fills a box. Unflipped, it rises to the right.
function pieces.ramp_corners(piece, x, y, width, height)
  local across, down = width / (piece.flip_x and -2 or 2), height / (piece.flip_y and -2 or 2)
  return { x - across, y + down, x + across, y + down, x + across, y - down }
end

-- The place in the list of the first piece that shares a cell with `piece`, leaving out the one at `except`.
function pieces.overlapped(list, piece, except)
  for index, other in ipairs(list) do
    if index ~= except and piece.first[1] <= other.last[1] and other.first[1] <= piece.last[1]
      and piece.first[2] <= other.last[2] and other.first[2] <= piece.last[2] then
      return index
    end
  end
end

function pieces.count(list, kind)
  local count = 0
  for _, piece in ipairs(list) do count = count + (piece.kind == kind and 1 or 0) end
  return count
end

return pieces
