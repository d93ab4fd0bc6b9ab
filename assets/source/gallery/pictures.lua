-- What the small variants add to Flappy's art: their titles, a second bird, and things to collect or shoot.
local bird = require "lib.bird"
local colors = require "lib.colors"
local lettering = require "lib.lettering"
local moor = require "lib.moor"
local svg = require "lib.svg"

for name, color in pairs {
  moving = "#8fe0c8", coins = colors.gold, flip = "#d7b0ff", duo = "#8fc8ff", shooter = "#ff8f6b", daily = "#b8e26b",
} do
  lettering.save_title("gallery/" .. name .. "_title.png", name, color)
end

local BLUEBIRD = { back = "#4f8fe6", wing = "#3563b8", streak = "#2f559e", breast = "#ffd9c2", belly = "#ffb08a" }
bird.save("gallery/bluebird.png", BLUEBIRD)
bird.save_dazed("gallery/bluebird_dazed.png", BLUEBIRD)

svg.save("gallery/flip_pipe.png", 78, 60,
  moor.chimney_pot { ink = colors.ink, pot = "#9a5fe0", rim = "#bb8bf5", glaze = "#3d2670", pattern = colors.gold })

local function outlined(drawing) return svg.g { stroke = colors.ink, stroke_width = 1.5, drawing } end

svg.save_sheet("gallery/coin.png", 26, 26, svg.times(6, function(i)
  local width = math.max(math.abs(math.cos((i - 1) * math.pi / 6)), 0.22)
  return svg.at(13, 13, { outlined(svg.oval(0, 0, 11.5 * width, 11.5, colors.gold)),
    svg.oval(0, 0, 7.5 * width, 7.5, "#e39a23"), svg.box(-1.6 * width, -4.5, 3.2 * width, 9, "#fff4c2", 1.5) })
end))

svg.save("gallery/shield.png", 52, 52, svg.at(26, 26, {
  svg.circle { r = 24, fill = "#c9f6ff55", stroke = "#2f9fd0", stroke_width = 3 },
  svg.circle { r = 22.5, fill = "none", stroke = "#fff", stroke_width = 1.5 },
  svg.pen("M-17-7A18 18 0 0 1-7-17", "#fff", 3),
}))

svg.save("gallery/seed.png", 16, 10, svg.at(8, 5, {
  outlined(svg.shape("M7 0Q0-5-4.5-3.6C-7.5-2.5-7.5 2.5-4.5 3.6Q0 5 7 0z", "#6b4a3a")),
  svg.pen("M-4 0H3", colors.cream, 1.4),
}))

local function wasp(wing)
  local abdomen = svg.oval(4, 3, 10, 8)
  return svg.at(18, 18, {
    outlined { svg.shape("M13 1 17.5 4 13 6z", colors.ink),
      svg.at(0, -4, svg.oval(0, -6, 4, 6.5, "#f2fbff"), 1, wing) },
    svg.inside(abdomen, { svg.box(-8, -6, 24, 18, colors.gold),
      svg.pen("M2-6Q5 3 2 12M9-6Q12 3 9 12", colors.ink, 3) }),
    outlined { svg.g { fill = "none", abdomen }, svg.dot(-9, 1, 6.5, colors.gold) },
    svg.dot(-10.5, 1.2, 1.7, colors.ink), svg.pen("M-13-1.5-7.5-3.2M-10-5.5Q-11-10-15-10", colors.ink, 1.4),
  })
end

svg.save_sheet("gallery/wasp.png", 38, 32, { wasp(5), wasp(50) })
