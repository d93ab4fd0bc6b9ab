-- Volley's pictures: two frogs at the seaside.
local colors = require "lib.colors"
local frog = require "lib.frog"
local lettering = require "lib.lettering"
local svg = require "lib.svg"

local function scarf(color)
  return svg.g { stroke = colors.ink, stroke_width = 0.6,
    svg.shape("M-6.4.2-10.4-1.6-9.4 1.8z", color), svg.shape("M-7-.4Q0 1.8 7-.4L6.3 1.8Q0 3.8-6.3 1.8z", color) }
end

-- Blue and orange can be told apart by any eye.
frog.save("volley/blue.png", { skin = "#55b0ee", shade = "#3584c9", belly = "#e3f4ff", extra = scarf(colors.cream) }, 8)
frog.save("volley/orange.png", { skin = "#ff9d45", shade = "#df7126", belly = "#fff0cf", extra = scarf(colors.teal) },
  8)
lettering.save_title("volley/title.png", "volley", colors.gold)

local GORE = "M0 0Q9-4 7-14L16-8 16 0Q8 5 0 0z"

svg.save("volley/ball.png", 30, 30, svg.at(15, 15, {
  svg.dot(0, 0, 14, "#fff"),
  svg.inside(svg.dot(0, 0, 14), svg.times(3, function(i)
    return svg.at(0, 0, svg.shape(GORE, ({ "#e8513f", colors.gold, colors.teal })[i]), 1, 120 * i)
  end)),
  svg.g { stroke = colors.ink, stroke_width = 1.6, svg.dot(0, 0, 14, "none"), svg.dot(0, 0, 2.6, "#fff") },
}), 4)

svg.save("volley/net.png", 12, 110, {
  svg.rect { x = 1, y = 1, width = 10, height = 112, rx = 5, fill = "#a27650", stroke = colors.ink,
    stroke_width = 1.6 },
  svg.inside(svg.box(1.8, 1.8, 8.4, 62, nil, 4.2), {
    svg.box(0, 0, 12, 64, colors.cream),
    svg.times(8, function(i) return svg.pen(("M0 %dl12 9m0-9-12 9"):format(i * 9 - 2), "#3b2a3290", 0.9) end),
    svg.box(0, 0, 12, 9, "#e8513f"), svg.box(0, 59, 12, 5, "#e8513f"),
  }),
}, 4)

local function palm(x, scale, lean)
  local frond = svg.shape("M0 0Q30-26 66 2Q34-10 0 0z", "#4fa36f")
  return svg.at(x, 345, {
    svg.pen("M0 0Q-4-90 20-170", "#b98a5c", 11),
    svg.times(7, function(i) return svg.at(20, -170, frond, 1, i * 43 - 236) end),
    svg.dot(15, -164, 5, "#7a5238"), svg.dot(25, -163, 5, "#7a5238"),
  }, scale, lean)
end

math.randomseed(4)
svg.save("volley/beach.png", 640, 400, {
  svg.blend(0, "#58b7ea", 270, "#fdf0d5", svg.box(0, 0, 640, 400)),
  svg.dot(500, 196, 46, "#fff6d060"), svg.dot(500, 196, 30, "#fff6d0"),
  svg.g { opacity = 0.8, svg.times(3, function(i)
    local puff = { svg.box(-40, -7, 80, 14, "#fff", 7), svg.dot(-14, -8, 13, "#fff"), svg.dot(9, -11, 18, "#fff") }
    return svg.at(({ 130, 390, 570 })[i], ({ 96, 150, 78 })[i], puff, 1.15 - 0.15 * i)
  end) },
  svg.shape("M130 268q34-30 66-20t70 20z", "#a8cfd0"),
  svg.blend(266, "#5bbdd6", 330, "#9fe2dc", svg.box(0, 266, 640, 70)),
  svg.times(22, function(i) return svg.pen(("M%d %gh%d"):format(math.random(620), 270 + i * 2.2, 8 + i), "#ffffff70",
    1.4) end),
  svg.shape("M0 324q80-8 160 0t160 0 160 0 160 0V400H0z", "#fff"),
  svg.blend(326, "#f6dfa8", 400, "#e9bf7c", svg.path { d = "M0 329q80-8 160 0t160 0 160 0 160 0V400H0z" }),
  svg.times(70, function() return svg.oval(math.random(640), math.random(338, 398), 1.3, 0.7, "#c9975a80") end),
  svg.g { opacity = 0.75, palm(22, 1, -4), palm(632, 0.8, -22) },
})
