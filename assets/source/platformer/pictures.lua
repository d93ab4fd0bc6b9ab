-- The platformer's pictures: a frog on the bank of a pond.
local colors = require "lib.colors"
local frog = require "lib.frog"
local svg = require "lib.svg"

local ZOOM = 4

math.randomseed(3)
frog.save("platformer/frog.png", frog.GREEN, 6)

local earth = {
  svg.box(0, 0, 20, 20, "#8a5f42"),
  svg.oval(5, 13, 1.8, 1.1, "#a27650"), svg.oval(15, 17, 1.3, 0.9, "#755038"), svg.oval(13, 5, 1.1, 0.8, "#755038"),
}
local TURF = "M0 0H20V5q-2.5 3.4-5 0t-5 0-5 0-5 0z"

-- Grass, earth, a brick, a ledge to jump up through, the top of the water, and the water under that.
svg.save_sheet("platformer/tiles.png", 20, 20, {
  { earth, svg.at(0, 1.6, svg.shape(TURF, "#67452f")), svg.shape(TURF, "#58a942"), svg.box(0, 0, 20, 2, "#9bdc63") },
  earth,
  {
    svg.box(0, 0, 20, 20, "#7a3b2e"),
    svg.box(0.7, 0.7, 18.6, 8.7, colors.clay, 1.2), svg.box(1.8, 1.6, 16.4, 1.4, "#f09a6c", 0.7),
    svg.box(0.7, 10.6, 8.7, 8.7, "#c95c39", 1.2), svg.box(10.6, 10.6, 8.7, 8.7, colors.clay, 1.2),
    svg.box(1.8, 11.5, 6.5, 1.3, "#e5845a", 0.7), svg.box(11.7, 11.5, 6.5, 1.3, "#f09a6c", 0.7),
  },
  { svg.box(0, 0, 20, 7, "#67452f", 1.5), svg.box(0.7, 0.7, 18.6, 5.2, "#dcab68", 1),
    svg.pen("M4 3.4h7m3 0h2", "#b07f45", 0.8) },
  { svg.shape("M0 9q5-3 10 0t10 0V20H0z", "#3f9fd0"), svg.pen("M-10 9q5 3 10 0q5-3 10 0t10 0 10 0", "#d8f3fb", 1.4) },
  svg.box(0, 0, 20, 20, "#3f9fd0"),
}, ZOOM)

svg.save_sheet("platformer/fly.png", 16, 16, svg.times(2, function(i)
  local wing = svg.ellipse { cy = -3.4, rx = 1.9, ry = 3, fill = "#fff", stroke = colors.ink, stroke_width = 0.7 }
  return svg.at(8, 9.5, {
    svg.dot(0, -1, 7, "#fff3a655"), svg.at(-0.6, -0.6, wing, 1, -22 * i), svg.at(0.6, -0.6, wing, 1, 22 * i),
    svg.circle { r = 3.2, fill = colors.gold, stroke = colors.ink, stroke_width = 0.8 },
    svg.dot(-1.1, -0.4, 0.6, colors.ink), svg.dot(1.1, -0.4, 0.6, colors.ink),
  })
end), ZOOM)

svg.save("platformer/sign.png", 28, 32, {
  svg.g { stroke = colors.ink, stroke_width = 0.9,
    svg.box(11, 2, 4, 31, "#a27650", 1), svg.shape("M2 5H20L27 11.5 20 18H2z", "#f0cb8c") },
  svg.pen("M6 11.5H19M15.5 8 19 11.5 15.5 15", colors.clay, 2),
}, ZOOM)

local function cloud(x, y, scale)
  return svg.at(x, y, { svg.box(-34, -7, 68, 14, "#fff", 7), svg.dot(-12, -8, 12, "#fff"),
    svg.dot(8, -11, 16, "#fff") }, scale)
end

svg.save("platformer/clouds.png", 520, 110, svg.g { opacity = 0.85, cloud(70, 40, 1), cloud(260, 90, 0.7),
  cloud(420, 52, 0.85) })

local function reed(x, height, color)
  local lean = math.random(-6, 6)
  return svg.at(x, 150, {
    svg.pen(("M0 0Q0 %g %d %d"):format(-height / 2, lean, -height), color, 1.8),
    svg.pen(("M%g %gl%g -11"):format(lean * 0.72, 15 - height, lean * 0.2), color, 5),
    svg.shape(("M0 0q2 %g 14 %gq-9 14-11 %gz"):format(-height * 0.4, -height * 0.62, height * 0.62 - 14), color),
  })
end

svg.save("platformer/hills.png", 480, 250, {
  svg.shape("M0 50C50 50 70 8 130 8S210 58 270 58 330 26 380 26 440 50 480 50V250H0z", "#cde9ee"),
  svg.shape("M0 70C50 70 70 92 130 92S220 56 290 56 370 84 410 84 450 70 480 70V250H0z", "#bbe0e0"),
})
svg.save("platformer/reeds.png", 330, 300, {
  svg.wrapped(330, svg.times(15, function(i) return reed(i * 22 + math.random(-14, 14), math.random(46, 92),
    "#a3d3cd") end)),
  svg.wrapped(330, svg.times(11, function(i) return svg.dot(i * 30, 152, math.random(18, 27), "#a3d3cd") end)),
  svg.box(0, 150, 330, 150, "#a3d3cd"),
})
