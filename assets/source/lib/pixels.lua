-- Pictures that are made pixel by pixel. Positions count from 0, and colours are "#rrggbb" or "#rrggbbaa".
local output = require "lib.output"

local pixels = {}
local Picture = {}
Picture.__index = Picture

-- `paint(x, y)` gives each pixel's colour, or nothing.
function pixels.new(width, height, paint)
  local picture = setmetatable({ width = width, height = height }, Picture)
  for y = 0, paint and height - 1 or -1 do
    for x = 0, width - 1 do picture:set(x, y, paint(x, y)) end
  end
  return picture
end

-- From rows of characters with spaces between them. One that the palette lacks is clear.
function pixels.typed(text, palette)
  local rows = {}
  for row in text:gmatch "%S+" do rows[#rows + 1] = row end
  return pixels.new(#rows[1], #rows, function(x, y) return palette[rows[y + 1]:sub(x + 1, x + 1)] end)
end

-- Whether a pixel is on, in an even pattern that covers `share` of them.
function pixels.dither(x, y, share)
  local order = { 0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5 }
  return share * 16 > order[y % 4 * 4 + x % 4 + 1] + 0.5
end

function Picture:holds(x, y) return x >= 0 and x < self.width and y >= 0 and y < self.height end
function Picture:get(x, y) return self:holds(x, y) and self[y * self.width + x] or nil end

function Picture:set(x, y, color)
  if color and self:holds(x, y) then self[y * self.width + x] = color end
end

function Picture:stamp(other, left, top)
  for y = 0, other.height - 1 do
    for x = 0, other.width - 1 do self:set(left + x, top + y, other:get(x, y)) end
  end
  return self
end

function Picture:outlined(color)
  return pixels.new(self.width, self.height, function(x, y)
    local touches = self:get(x - 1, y) or self:get(x + 1, y) or self:get(x, y - 1) or self:get(x, y + 1)
    return self:get(x, y) or touches and color
  end)
end

-- The smallest picture that holds all that is not clear, and where that was.
function Picture:trimmed()
  local left, top, right, bottom = self.width, self.height, 0, 0
  for i = 0, self.width * self.height - 1 do
    local x, y = i % self.width, i // self.width
    if self[i] then
      left, top, right, bottom = math.min(left, x), math.min(top, y), math.max(right, x), math.max(bottom, y)
    end
  end
  return pixels.new(right - left + 1, bottom - top + 1):stamp(self, -left, -top), left, top
end

function Picture:save(path)
  local bytes = { ("P7\nWIDTH %d\nHEIGHT %d\nDEPTH 4\nMAXVAL 255\nTUPLTYPE RGB_ALPHA\nENDHDR\n"):format(self.width,
    self.height) }
  for i = 0, self.width * self.height - 1 do
    bytes[i + 2] = string.pack(">I4", tonumber(((self[i] or "#00000000") .. "ff"):sub(2, 9), 16))
  end
  output.write(path, table.concat(bytes), 'convert pam:- -strip "PNG32:$file" && optipng -quiet "$file"')
end

-- Pictures of one size, in rows of `columns`, or else in one row.
function pixels.sheet(frames, columns)
  columns = columns or #frames
  local width, height = frames[1].width, frames[1].height
  local sheet = pixels.new(width * columns, height * math.ceil(#frames / columns))
  for i, frame in ipairs(frames) do sheet:stamp(frame, (i - 1) % columns * width, (i - 1) // columns * height) end
  return sheet
end

return pixels
