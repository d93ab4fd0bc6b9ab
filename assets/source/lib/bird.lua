-- The pipit: small, round and streaky, facing right. It is centred on the origin, in a frame of 36 by 30.
local colors = require "lib.colors"
local svg = require "lib.svg"

local bird = {}

bird.PIPIT = { back = "#b9813f", wing = "#8a5a33", streak = "#5e3d2b", breast = colors.cream, belly = "#f6d9a0" }

local BODY = "M1-12C9-12 13-6 13 0S8 12 0 12-12 7-12 1-7-12 1-12z"
local WING = "M2-2.5C-2-5.5-8-4.5-12.5-2.5Q-12.5-.3-10.2 0Q-10.8 2.2-8 2.4Q-7.5 4.6-4 4.4C1 4.4 4.5 0 2-2.5z"
local WING_ANGLES = { 52, 2, -48 }

local function outlined(drawing) return svg.g { stroke = colors.ink, stroke_width = 1.4, drawing } end

local function markings(plumage)
  return {
    svg.box(-14, -14, 28, 28, plumage.back),
    svg.blend(2, plumage.breast, 13, plumage.belly, svg.path { d = "M14-4Q8-1 3-1.5C-1 3-7 4-13 5V14H14z" }),
    svg.pen("M-2-9.5-5-7.5M-6.5-5.5-8.5-3.5M2-10.2.5-9.8", plumage.streak, 1.1),
    svg.pen("M9.5 4.2 9 5.8M6.3 4.8 5.9 6.6M3 5 2.8 6.6M7 8.3 6.4 9.3M3.9 8.6 3.6 9.9M.6 8.2v1.4", plumage.streak, 1),
    svg.oval(3.6, 0.9, 2.2, 1.4, "#ff8f6b99"),
  }
end

local function eye(dazed)
  local open = { svg.oval(6.8, -4.2, 2.3, 2.6, colors.ink), svg.dot(7.5, -5.2, 0.9, "#fff") }
  return { svg.oval(6.2, -4.3, 3.9, 4, "#fff"),
    dazed and svg.pen("M4.5-6l3.6 3.6m0-3.6-3.6 3.6", colors.ink, 1.3) or open }
end

-- One pose. `wing` is the wing's angle in degrees, upward; `plumage.extra` is drawn on top, for hats and the like.
function bird.draw(plumage, wing, dazed)
  return {
    outlined {
      svg.shape("M-9-1-16-6.5Q-17.6-4.5-15.8-2.8Q-17.6-.8-16 .5L-10 5z", plumage.wing),
      svg.shape("M-1-11Q-3.5-12-4.5-14Q-.5-14.2 3-11.5z", plumage.back),
    },
    svg.inside(svg.shape(BODY), markings(plumage)),
    outlined { svg.shape(BODY, "none"), svg.shape("M11.3-3 17.1-.6 11.3 2Q10.2-.5 11.3-3z", colors.amber) },
    eye(dazed),
    svg.at(-2.5, 1.8, { outlined(svg.shape(WING, plumage.wing)),
      svg.pen("M-2-1.8-7-1.5M-1.5 1-5 1.4", plumage.belly, 1) },
      0.92, wing),
    plumage.extra or "",
  }
end

-- Saves the three frames of the wing beat: up, level, down.
function bird.save(path, plumage, zoom)
  local frames = svg.times(#WING_ANGLES, function(i) return svg.at(18, 15, bird.draw(plumage, WING_ANGLES[i])) end)
  svg.save_sheet(path, 36, 30, frames, zoom)
end

function bird.save_dazed(path, plumage, zoom)
  svg.save(path, 36, 30, svg.at(18, 15, bird.draw(plumage, -25, true)), zoom)
end

return bird
