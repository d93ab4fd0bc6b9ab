-- Classic is flown along the coast by a yellow wagtail, the pipit's cousin, between brass organ pipes.
local bird = require "lib.bird"
local colors = require "lib.colors"
local lettering = require "lib.lettering"
local moor = require "lib.moor"
local svg = require "lib.svg"

local WAGTAIL = { back = "#7d9bb5", wing = "#56708c", streak = "#5f7c99", breast = "#ffe45e", belly = "#ffc22e" }

bird.save("classic/bird.png", WAGTAIL, 3)
bird.save_dazed("classic/dazed.png", WAGTAIL, 3)
lettering.save_title("classic/title.png", "classic", "#ff8f6b")

local function brass(y, height, radius)
  local outline = svg.box(1, y, 50, height, nil, radius)
  return {
    svg.inside(outline, { svg.box(0, y, 52, height, "#e6a93c"), svg.box(7, y, 7, height, "#ffe59a"),
      svg.box(16, y, 2, height, "#f7cd6b"), svg.box(35, y, 17, height, "#cf8b2d"),
      svg.box(44, y, 8, height, "#b57327") }),
    svg.g { fill = "none", stroke = colors.ink, stroke_width = 2, outline },
  }
end

svg.save("classic/pipe.png", 52, 60, {
  brass(8, 70), brass(1, 11, 3), svg.box(2, 13, 48, 3, "#4a102830"),
  svg.shape("M14 24H38V29Q38 46 26 52Q14 46 14 29z", "#b57327"), svg.box(14, 23, 24, 6, colors.ink, 1.5),
})

local cloud = moor.cloud { cloud = "#ffffff", cloud_shade = "#fde3d6" }
svg.save("classic/clouds.png", 800, 150,
  { svg.at(110, 76, cloud, 1.4), svg.at(350, 146, cloud, 0.7), svg.at(560, 60, cloud, 0.9),
    svg.at(720, 130, cloud, 0.55) })

local island = {
  svg.shape("M-120 0Q-100-12-78-34H40Q70-22 110 0z", "#e6cfa6"), svg.shape("M10-34H40Q70-22 110 0H34z", "#c4ab8c"),
  svg.shape("M-84-30Q-60-46-10-44T48-30z", "#8fc48a"),
  svg.at(-24, -42, {
    svg.shape("M-8 0-5-34H5L8 0z", "#fff"), svg.shape("M-7.2-9-6.4-18H6.4L7.2-9z", "#e8705f"),
    svg.box(-4, -41, 8, 7, colors.gold), svg.shape("M-7-41 0-47 7-41z", "#e8705f"),
    svg.box(-7, -35, 14, 2.5, "#e8705f"),
  }),
}
local boat = { svg.shape("M-16-6H16L10 1H-11z", "#b8694e"), svg.shape("M1-8V-38L17-8zM-2-8V-30L-14-8z", "#e8705f") }

local function swell(y, color, shift)
  return svg.at(shift, y, svg.g { stroke = "#d9f4f4", stroke_width = 2,
    svg.shape("M-100 0" .. ("q25 11 50 0"):rep(20) .. "V99H-100z", color) })
end

svg.save("classic/sea.png", 800, 170, {
  svg.box(0, 92, 800, 80, "#7ccbd6"), svg.at(220, 94, island), svg.at(540, 104, boat), svg.at(660, 96, boat, 0.55),
  swell(118, "#55b5c9", 0), swell(144, "#3a9bb8", 25),
})
