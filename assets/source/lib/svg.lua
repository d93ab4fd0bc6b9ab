-- Pictures as Lua tables. Any SVG element is a function: svg.circle { r = 4, stroke_width = 2 }. Named fields are
-- its attributes, with _ for -, and listed items are its children. A drawing is a string or a list of drawings.
local output = require "lib.output"

local svg = {}

local function flatten(drawing)
  if type(drawing) ~= "table" then return drawing or "" end
  local parts = {}
  for i, child in ipairs(drawing) do parts[i] = flatten(child) end
  return table.concat(parts)
end

local function element(tag, fields)
  local attributes = {}
  for name, value in pairs(fields) do
    if type(name) == "string" then attributes[#attributes + 1] = (' %s="%s"'):format(name:gsub("_", "-"), value) end
  end
  table.sort(attributes)
  return ("<%s%s>%s</%s>\n"):format(tag, table.concat(attributes), flatten(fields), tag)
end

setmetatable(svg, { __index = function(_, tag) return function(fields) return element(tag, fields) end end })

-- Shorthands for the commonest filled shapes, and for a stroke.
function svg.box(x, y, width, height, fill, radius)
  return svg.rect { x = x, y = y, width = width, height = height, fill = fill, rx = radius }
end

function svg.oval(x, y, rx, ry, fill) return svg.ellipse { cx = x, cy = y, rx = rx, ry = ry, fill = fill } end
function svg.dot(x, y, radius, fill) return svg.oval(x, y, radius, radius, fill) end
function svg.shape(path, fill) return svg.path { d = path, fill = fill } end
function svg.pen(path, color, width)
  return svg.path { d = path, fill = "none", stroke = color, stroke_width = width }
end

-- `drawing` with its origin moved to x, y, then scaled and turned clockwise about that point.
function svg.at(x, y, drawing, scale, degrees)
  return svg.g { transform = ("translate(%g %g) rotate(%g) scale(%g)"):format(x, y, degrees or 0, scale or 1), drawing }
end

-- The list of draw(1) to draw(count).
function svg.times(count, draw)
  local drawings = {}
  for i = 1, count do drawings[i] = draw(i) end
  return drawings
end

local definitions = 0

local function new_id()
  definitions = definitions + 1
  return "d" .. definitions
end

-- The part of `drawing` that lies inside the shapes in `outline`.
function svg.inside(outline, drawing)
  local id = new_id()
  return { svg.clipPath { id = id, outline }, svg.g { clip_path = "url(#" .. id .. ")", drawing } }
end

-- Fills the unfilled shapes in `drawing` with a blend from one colour at y = top to another at y = bottom.
function svg.blend(top, top_color, bottom, bottom_color, drawing)
  local id = new_id()
  return {
    svg.linearGradient { id = id, gradientUnits = "userSpaceOnUse", x1 = 0, x2 = 0, y1 = top, y2 = bottom,
      svg.stop { offset = 0, stop_color = top_color }, svg.stop { offset = 1, stop_color = bottom_color } },
    svg.g { fill = "url(#" .. id .. ")", drawing },
  }
end

-- Whatever leaves one side of a strip `width` wide comes back on the other, so the strip repeats without a seam.
function svg.wrapped(width, drawing) return { svg.at(-width, 0, drawing), drawing, svg.at(width, 0, drawing) } end

function svg.document(width, height, drawing)
  return svg.svg { xmlns = "http://www.w3.org/2000/svg", width = width, height = height,
    viewBox = ("0 0 %g %g"):format(width, height), stroke_linecap = "round", stroke_linejoin = "round", drawing }
end

-- Saves a PNG under assets/. It has `zoom` pixels to the unit: 2 unless given, which is crisp on a high-DPI screen.
function svg.save(path, width, height, drawing, zoom)
  local command = ('rsvg-convert --zoom %g -o "$file" && optipng -quiet -strip all "$file"'):format(zoom or 2)
  output.write(path, svg.document(width, height, drawing), command)
end

-- Saves a sprite sheet: the drawings in `frames` side by side, each cut to width by height.
function svg.save_sheet(path, width, height, frames, zoom)
  svg.save(path, width * #frames, height, svg.times(#frames, function(i)
    return svg.at((i - 1) * width, 0, svg.inside(svg.box(0, 0, width, height), frames[i]))
  end), zoom)
end

return svg
