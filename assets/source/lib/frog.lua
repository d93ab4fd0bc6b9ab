-- The frog of the platformer and of volley: upright and facing right, in a frame of 26 by 26 with its feet at y = 23.
local colors = require "lib.colors"
local svg = require "lib.svg"

local frog = {}

frog.GREEN = { skin = "#6cc24a", shade = "#489b3f", belly = "#eef7c4" }

local BODY = "M0-8C6-8 8-4.5 7.6-1.5 7.3.3 6.2 1 6.2 3 6.2 7 3.6 8.4 0 8.4"
  .. "S-6.2 7-6.2 3C-6.2 1-7.3.3-7.6-1.5-8-4.5-6-8 0-8z"

-- Where the near and far foot and the hand are, and how far the body is lifted: standing, two strides, rising, falling.
local POSES = {
  { near = { -3, 9.2 }, far = { 3, 9.2 }, hand = { -3, 5 }, lift = 0 },
  { near = { -6.5, 8.4 }, far = { 5, 9.2 }, hand = { -0.5, 4.4 }, lift = 1 },
  { near = { 2, 9.2 }, far = { -3, 8.6 }, hand = { -6, 4 }, lift = 0.2 },
  { near = { -4.5, 11.4 }, far = { 0, 11.6 }, hand = { -8.5, -2 }, lift = 0.6 },
  { near = { -7, 8 }, far = { 6, 8 }, hand = { -9.5, 0.5 }, lift = 0.6 },
}

local function limb(path, color) return { svg.pen(path, colors.ink, 3.3), svg.pen(path, color, 1.7) } end

local function leg(hip, foot, color) return limb(("M%g 5.5L%g %gh2.2"):format(hip, foot[1], foot[2] - 0.6), color) end

local function eye(x)
  return { svg.dot(x, -8, 2.1, "#fff"), svg.dot(x + 0.6, -7.9, 1.3, colors.ink), svg.dot(x + 1, -8.5, 0.45, "#fff") }
end

local function draw(look, pose)
  local shapes = { svg.shape(BODY), svg.dot(-2.8, -8, 3), svg.dot(3.8, -8, 3) }
  return svg.at(13, 13, {
    leg(2, pose.far, look.shade),
    svg.at(0, -pose.lift, {
      svg.g { fill = colors.ink, stroke = colors.ink, stroke_width = 1.6, shapes },
      svg.g { fill = look.skin, shapes },
      svg.inside(svg.shape(BODY), { svg.oval(-9, 3, 4.6, 10, look.shade), svg.oval(1.8, 5, 4, 4.6, look.belly) }),
      eye(-2.8), eye(3.8), svg.oval(-3.6, -3, 1.5, 1, "#ff8f6baa"), svg.pen("M-1-3.4Q2.4-.8 5.8-3.6", colors.ink, 0.8),
      look.extra or "",
      limb(("M-4.4 2L%g %g"):format(pose.hand[1], pose.hand[2]), look.skin),
    }),
    leg(-2.4, pose.near, look.skin),
  })
end

function frog.save(path, look, zoom)
  svg.save_sheet(path, 26, 26, svg.times(#POSES, function(i) return draw(look, POSES[i]) end), zoom)
end

return frog
