-- A level as JSON: checking what was read, and writing it so that people can read it.
local grid = require "grid"
local pieces = require "pieces"

local format = { VERSION = 1 }

local MAX_POINTS, MAX_TEXT = 2000, 100
local LEVEL_KEYS = { "game", "version", "name", "background", "pieces", "hint", "solution" }
local PIECE_KEYS = { "kind", "first", "last", "flip_x", "flip_y" }

-- Each check gives what it read, or nil and the problem.

local function shown(value)
  if type(value) == "string" then
    return "'" .. value:sub(1, (utf8.offset(value, 41) or 0) - 1):gsub("%c", "?") .. "'"
  end
  return type(value) == "table" and "a list or object" or value == nil and "missing" or tostring(value)
end

local function whole(value) return type(value) == "number" and math.tointeger(value) end

local function is_list(value)
  if type(value) ~= "table" then return false end
  local count = 0
  for key in pairs(value) do
    count = count + 1
    if not whole(key) or key > #value then return false end
  end
  return count == #value
end

local function stray_key(object, known)
  local allowed = {}
  for _, key in ipairs(known) do allowed[key] = true end
  for key in pairs(object) do
    if not allowed[key] then return "unknown key " .. shown(key) .. "; the keys are " .. table.concat(known, ", ") end
  end
end

local function read_cell(value, key)
  local column, row = is_list(value) and #value == 2 and whole(value[1]), type(value) == "table" and whole(value[2])
  if not (column and row) then return nil, ('"%s" must be two whole numbers, [column, row]'):format(key) end
  if column < 1 or column > grid.COLUMNS or row < 1 or row > grid.ROWS then
    return nil, ('"%s" is [%d, %d], outside the grid of %d columns and %d rows'):format(
      key, column, row, grid.COLUMNS, grid.ROWS)
  end
  return { column, row }
end

local function unknown_kind(name)
  local names = {}
  for index, kind in ipairs(pieces.KINDS) do names[index] = kind.name end
  return ('"kind" is %s; the pieces are %s'):format(shown(name), table.concat(names, ", "))
end

local function size_problem(piece, kind)
  local columns, rows = pieces.size(piece)
  if columns < 1 or rows < 1 then return '"last" lies left of or above "first"' end
  if not kind.wide and columns ~= kind.size[1] then
    return ("its width in cells must be %d, not %d"):format(kind.size[1], columns)
  end
  if not kind.tall and rows ~= kind.size[2] then
    return ("its height in cells must be %d, not %d"):format(kind.size[2], rows)
  end
end

local function flip_problem(piece, key)
  if type(piece[key]) ~= "boolean" then return ('"%s" must be true or false'):format(key) end
end

local function read_piece(data)
  if type(data) ~= "table" then return nil, "a piece must be an object" end
  local kind = pieces.kind(data.kind)
  local first, first_problem = read_cell(data.first, "first")
  local last, last_problem = read_cell(data.last, "last")
  local piece = { kind = data.kind, first = first, last = last, flip_x = data.flip_x or false,
    flip_y = data.flip_y or false }
  local problem = stray_key(data, PIECE_KEYS) or not kind and unknown_kind(data.kind) or first_problem or last_problem
    or flip_problem(piece, "flip_x") or flip_problem(piece, "flip_y") or size_problem(piece, kind)
  return not problem and piece or nil, problem
end

local function read_pieces(data)
  if not is_list(data) then return nil, '"pieces" must be a list of pieces' end
  local list = {}
  for index, item in ipairs(data) do
    local piece, problem = read_piece(item)
    if not piece then return nil, ("piece %d: %s"):format(index, problem) end
    local other = pieces.overlapped(list, piece)
    if other then
      local first = list[other].first
      return nil, ("piece %d (%s) overlaps piece %d (%s) at [%d, %d]"):format(index, piece.kind, other,
        list[other].kind, math.max(piece.first[1], first[1]), math.max(piece.first[2], first[2]))
    end
    list[index] = piece
  end
  return list
end

local function read_stroke(data, key)
  if data == nil then return {} end
  if not is_list(data) or #data % 2 == 1 or #data == 2 then
    return nil, ('"%s" must list two or more points as [x1, y1, x2, y2]'):format(key)
  end
  if #data > 2 * MAX_POINTS then return nil, ('"%s" has more than the limit of %d points'):format(key, MAX_POINTS) end
  local points = {}
  for i = 1, #data, 2 do
    local x, y = whole(data[i]), whole(data[i + 1])
    if not (x and y and grid.holds(x, y)) then
      return nil, ('"%s": point %d must be whole numbers, with x from 0 to %d and y from %d to %d'):format(
        key, (i + 1) // 2, grid.WIDTH, grid.TOP, grid.BOTTOM)
    end
    points[i], points[i + 1] = x, y
  end
  return points
end

local function read_text(data, key)
  if data == nil then return "" end
  if type(data) == "string" and (utf8.len(data) or math.huge) <= MAX_TEXT and not data:find "%c" then return data end
  return nil, ('"%s" must be one line of text, of up to %d characters'):format(key, MAX_TEXT)
end

-- Any text, made fit to be a level's name.
function format.as_name(text)
  local after = utf8.len(text) and utf8.offset(text, MAX_TEXT + 1)
  return (text:sub(1, after and after - 1 or -1):gsub("%c", " "))
end

local function header_problem(data)
  if type(data) ~= "table" or #data > 0 then return "a level must be a JSON object" end
  if data.game ~= nil and data.game ~= "doodle" then return '"game" is ' .. shown(data.game) .. ", not 'doodle'" end
  local version = whole(data.version)
  if not version or version < 1 then
    return ('"version" is %s; it should be %d'):format(shown(data.version), format.VERSION)
  end
  if version > format.VERSION then
    return ('"version" is %d, and this Pipit reads up to %d; update Pipit'):format(version, format.VERSION)
  end
  return stray_key(data, LEVEL_KEYS)
end

local READERS = {
  { "name", read_text }, { "background", read_text }, { "pieces", read_pieces },
  { "hint", read_stroke }, { "solution", read_stroke },
}

-- A level that is still being built need not be playable.
function format.read_draft(data)
  local level, bad_header = {}, header_problem(data)
  if bad_header then return nil, bad_header end
  for _, reader in ipairs(READERS) do
    local key, read_value = reader[1], reader[2]
    local value, problem = read_value(data[key], key)
    if problem then return nil, problem end
    level[key] = value
  end
  if level.background == "" then level.background = "paper" end
  return level
end

-- The level, or nil and a message that starts with `place`.
function format.read(data, place)
  local level, problem = format.read_draft(data)
  if level and pieces.count(level.pieces, "chick") == 0 then problem = '"pieces" has no chick' end
  if problem then return nil, place .. ": " .. problem end
  return level
end

-- What is stored, as a table.
function format.data(level) return pieces.with(level, { game = "doodle", version = format.VERSION }) end

local function quoted(text) return '"' .. text:gsub('["\\]', "\\%0") .. '"' end

local function stroke_text(points)
  local parts = {}
  for i = 1, #points, 2 do
    local gap = i == 1 and "" or i % 16 == 1 and ",\n    " or ", "
    parts[#parts + 1] = ("%s%d,%d"):format(gap, points[i], points[i + 1])
  end
  return "[" .. table.concat(parts) .. "]"
end

local PIECE = '    { "kind": "%s", "first": [%d, %d], "last": [%d, %d], "flip_x": %s, "flip_y": %s }'
local LEVEL = [[
{
  "game": "doodle",
  "version": %d,
  "name": %s,
  "background": %s,
  "pieces": [
%s
  ],
  "hint": %s,
  "solution": %s
}
]]

-- What is stored, as text with a line for each piece.
function format.text(level)
  local lines = {}
  for index, piece in ipairs(level.pieces) do
    lines[index] = PIECE:format(piece.kind, piece.first[1], piece.first[2], piece.last[1], piece.last[2],
      piece.flip_x, piece.flip_y)
  end
  return LEVEL:format(format.VERSION, quoted(level.name), quoted(level.background), table.concat(lines, ",\n"),
    stroke_text(level.hint), stroke_text(level.solution))
end

-- A short name for a text, which another text is very unlikely to have.
function format.digest(text)
  local digest = 0
  for index = 1, #text do digest = digest * 31 + text:byte(index) end
  return ("%x"):format(digest)
end

return format
