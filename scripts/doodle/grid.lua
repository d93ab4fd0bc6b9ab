-- The field that a level fills, between the two bars of the screen. Cells count from 1, at the top left.
local grid = { CELL = 50, COLUMNS = 15, ROWS = 20, TOP = 150 }

grid.WIDTH = grid.COLUMNS * grid.CELL
grid.BOTTOM = grid.TOP + grid.ROWS * grid.CELL

function grid.holds(x, y) return x >= 0 and x <= grid.WIDTH and y >= grid.TOP and y <= grid.BOTTOM end

-- The column and row of the cell nearest to a point.
function grid.cell_at(x, y)
  local column, row = math.floor(x / grid.CELL) + 1, math.floor((y - grid.TOP) / grid.CELL) + 1
  return math.max(1, math.min(column, grid.COLUMNS)), math.max(1, math.min(row, grid.ROWS))
end

function grid.centre_of(column, row) return (column - 0.5) * grid.CELL, grid.TOP + (row - 0.5) * grid.CELL end

-- A table of rows, with `value` in every cell.
function grid.filled(value)
  local rows = {}
  for row = 1, grid.ROWS do
    local cells = {}
    for column = 1, grid.COLUMNS do cells[column] = value end
    rows[row] = cells
  end
  return rows
end

return grid
