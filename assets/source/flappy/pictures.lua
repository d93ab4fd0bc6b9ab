-- Flappy's pictures: the pipit, the moor on a fine morning, and the lettering and medals of its screens.
local bird = require "lib.bird"
local colors = require "lib.colors"
local lettering = require "lib.lettering"
local moor = require "lib.moor"
local svg = require "lib.svg"

bird.save("flappy/bird.png", bird.PIPIT)
bird.save_dazed("flappy/dazed.png", bird.PIPIT)

moor.save("flappy", {
  ink = colors.ink, pot = colors.clay, rim = "#e98552", glaze = colors.teal, pattern = colors.cream,
  cloud = "#ffffff", cloud_shade = "#d9eef5",
  peak = "#9fb4d6", haze = "#cfd9d9", snow = "#f8f6f2", shadow = "#5a64a81c", ridge = "#aed0b9",
  hill = "#a5cd7f", field = "#82bb62", tree = "#559a66", leaves = "#6bae6e", trunk = "#6b6256",
  wall = colors.cream, roof = "#cf8a6b", window = "#7c9db0",
  grass = "#3f8450", flowers = { colors.cream, colors.gold, "#e9a3d0" },
})

local function words(text, color, bounce)
  return lettering.text(text, { color = color, outline = colors.ink, bounce = bounce })
end

lettering.save_title("flappy/title.png", "flappy", colors.gold)
svg.save("flappy/game_over.png", 280, 54, svg.at(140, 33, words("game over", colors.cream, 0.8), 1.15))
svg.save_sheet("flappy/digits.png", 36, 56, svg.times(10, function(i)
  return svg.at(18, 46, words(tostring(i - 1), colors.cream), 1.25)
end))

local FEATHER = "M-8 9C-11-1-1-11 11-11C11-5 9-2 6 0L2 0 4 3C1 7-3 9-8 9z"

local function feather(color, quill) return { svg.shape(FEATHER, color), svg.pen("M-11 12Q-4 1 4-5", quill, 1.6) } end

svg.save("flappy/feather.png", 26, 26, svg.at(13, 12.5, svg.g { stroke = colors.ink, stroke_width = 1.6,
  feather(colors.cream, colors.ink) }))
svg.save("flappy/sparkle.png", 20, 20, svg.at(10, 10, svg.shape("M0-10Q2-2 10 0 2 2 0 10-2 2-10 0-2-2 0-10z", "#fff")))

local function medal(face, rim, shine)
  return svg.at(32, 30, {
    svg.g { stroke = colors.ink, stroke_width = 2,
      svg.shape("M-16 16-23 38-13 35-7 44 1 22z", colors.teal), svg.shape("M16 16 23 38 13 35 7 44-1 22z", colors.clay),
      svg.dot(0, 0, 28, face) },
    svg.dot(0, 0, 21, rim), svg.pen("M-23.5-7A24.5 24.5 0 0 1-7-23.5", shine, 2.4),
    svg.at(0, 0, feather(shine, face), 1.15),
  })
end

-- The first frame is the empty nest that a medal would go in.
svg.save_sheet("flappy/medals.png", 64, 76, {
  svg.at(32, 36, { svg.dot(0, 0, 28, "#f0dfbc"), svg.at(0, 0, feather("#e0c99c", "#f0dfbc"), 1.3) }),
  medal("#dd9660", "#b56c3e", "#ffdcb8"), medal("#d5dde6", "#9aa8ba", "#ffffff"),
  medal(colors.gold, "#e39a23", "#fff4c2"), medal("#aef0ea", "#55b9c9", "#ffffff"),
})

local icon = {
  svg.inside(svg.box(8, 8, 240, 240, nil, 54), {
    svg.blend(0, "#45aee6", 230, "#eaf8ec", svg.box(0, 0, 256, 256)),
    svg.oval(200, 270, 150, 70, "#a5cd7f"), svg.oval(50, 280, 170, 66, "#82bb62"),
  }),
  svg.at(128, 124, bird.draw(bird.PIPIT, 30), 6, -10),
}
svg.save("icon.png", 256, 256, icon, 1)
require("lib.output").write("icon.svg", svg.document(256, 256, icon))
require("lib.output").write("package/pipit.ico", "", 'convert ../icon.png -define icon:auto-resize=64,48,32,16 "$file"')
