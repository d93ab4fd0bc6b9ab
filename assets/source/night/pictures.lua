-- The same moor by moonlight, and the pipit in its nightcap.
local bird = require "lib.bird"
local colors = require "lib.colors"
local lettering = require "lib.lettering"
local moor = require "lib.moor"
local svg = require "lib.svg"

local plumage = setmetatable({
  back = "#dba55c",
  extra = svg.g { stroke = colors.ink, stroke_width = 1.2,
    svg.shape("M6-11C1-16-9-15-13-8L-7-6z", "#e8605a"), svg.shape("M7-11Q-2-12-8-5L-6-3.5Q0-9 8-8.7z", colors.cream),
    svg.dot(-13.5, -8, 2.3, colors.cream) },
}, { __index = bird.PIPIT })

bird.save("night/bird.png", plumage)
bird.save_dazed("night/dazed.png", plumage)
lettering.save_title("night/title.png", "night", "#cfd8ff")

moor.save("night", {
  ink = "#161430", pot = "#7d6cc4", rim = "#9a8be0", glaze = "#2c2a5e", pattern = colors.gold,
  cloud = "#454a8a", cloud_shade = "#393d78",
  peak = "#393f80", haze = "#41467f", snow = "#a9b3e6", shadow = "#10103a30", ridge = "#2d3d6c",
  hill = "#25405e", field = "#1d3750", tree = "#142a40", leaves = "#1b4052", trunk = "#131f33",
  wall = "#6673a3", roof = "#2a2750", window = colors.gold,
  grass = "#0f2336", flowers = { "#e4ff8a", "#8f9ad6" },
})

math.randomseed(3)
svg.save("night/stars.png", 480, 300, {
  svg.times(60, function(i)
    local sparkle = svg.shape("M0-4Q.6-.6 4 0 .6.6 0 4-.6.6-4 0-.6-.6 0-4z", i % 3 == 0 and colors.cream or "#9aa6e0")
    return svg.at(math.random(6, 474), math.random(6, 294), sparkle, 0.4 + math.random() ^ 3)
  end),
  svg.at(396, 84, { svg.dot(0, 0, 34, "#fff1c4"), svg.dot(-11, -9, 7, "#efdba6"), svg.dot(13, 6, 5, "#efdba6"),
    svg.dot(-4, 17, 4, "#efdba6") }),
})
