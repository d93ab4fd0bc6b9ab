-- The hand-drawn look: an ink outline, crayon hatching, and a wobble that no ruler would leave.
local svg = require "lib.svg"

local sketch = { INK = "#33293b" }

local filters = 0

-- Bends a drawing by up to `amount` pixels. The same seed bends it in the same way.
function sketch.wobbled(drawing, seed, amount)
  filters = filters + 1
  local id = "wobble" .. filters
  return {
    svg.filter { id = id, filterUnits = "userSpaceOnUse", x = -400, y = -200, width = 1200, height = 500,
      svg.feTurbulence { type = "fractalNoise", baseFrequency = 0.03, numOctaves = 1, seed = seed or 1 },
      svg.feDisplacementMap { ["in"] = "SourceGraphic", scale = amount or 4, xChannelSelector = "R",
        yChannelSelector = "G" } },
    svg.g { filter = "url(#" .. id .. ")", drawing },
  }
end

function sketch.inked(drawing, width) return svg.g { stroke = sketch.INK, stroke_width = width or 4, drawing } end
function sketch.line(path, width) return svg.pen(path, sketch.INK, width or 4) end

-- An outlined shape, shaded with slanting strokes of `shade`.
function sketch.crayoned(path, fill, shade, width)
  local strokes = svg.times(44, function(i) return svg.pen(("M%d 130l130-260"):format(i * 9 - 260), shade, 2.6) end)
  return { svg.shape(path, fill), svg.inside(svg.shape(path), strokes), sketch.line(path, width) }
end

function sketch.circle(radius) return ("M%g 0a%g %g 0 1 0 0 .01z"):format(radius, radius, radius) end

-- The path of a star round the origin, with a point at the top.
function sketch.star(points, outer, inner)
  return "M" .. table.concat(svg.times(2 * points, function(i)
    local angle, radius = i * math.pi / points, i % 2 == 0 and outer or inner
    return ("%.1f %.1f"):format(radius * math.sin(angle), -radius * math.cos(angle))
  end), " ") .. "z"
end

return sketch
