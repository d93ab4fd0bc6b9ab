-- The pixels of a picture file. Coordinates count from 0 at the top left; colours are "#rrggbb".
local process = require "support.process"

local Image = {}
Image.__index = Image

function Image.read(path)
  local ppm = process.run { "convert", path, "-alpha", "off", "-depth", 8, "ppm:-", status = 0 }.stdout
  local width, height, bytes = ppm:match "(%d+) (%d+)\n255\n(.*)"
  return setmetatable({ width = tonumber(width), height = tonumber(height), bytes = bytes }, Image)
end

--- Red, green and blue, each 0 to 255.
function Image:rgb(x, y)
  assert(x >= 0 and x < self.width and y >= 0 and y < self.height, "the pixel is outside the image")
  local first = (math.floor(y) * self.width + math.floor(x)) * 3 + 1
  return self.bytes:byte(first, first + 2)
end

function Image:pixel(x, y)
  return ("#%02x%02x%02x"):format(self:rgb(x, y))
end

local function count_where(image, area, test)
  local left, top, width, height = table.unpack(area or { 0, 0, image.width, image.height })
  local count = 0
  for y = top, top + height - 1 do
    for x = left, left + width - 1 do
      if test(x, y) then count = count + 1 end
    end
  end
  return count
end

--- How many pixels have a colour, in the whole image or in `area`: { x, y, width, height }.
function Image:count(colour, area)
  return count_where(self, area, function(x, y) return self:pixel(x, y) == colour end)
end

--- How many pixels differ from another image's.
function Image:changed(other, area)
  return count_where(self, area, function(x, y) return self:pixel(x, y) ~= other:pixel(x, y) end)
end

return Image
