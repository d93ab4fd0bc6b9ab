-- Pipit's own round letters, as strokes of a pen, so that titles need no font. Lower case and digits only.
-- The baseline is y = 0, small letters are 20 high, and tall ones and digits 30.
local colors = require "lib.colors"
local svg = require "lib.svg"

local lettering = {}

local BOWL = "M0-10a9 10 0 1 0 18 0a9 10 0 1 0-18 0"
local ARCH = "M0-11a8 9 0 0 1 16 0V0"

-- Each letter's width and path.
local LETTERS = {
  [" "] = { 2, "" },
  ["!"] = { 0, "M0-30V-11M0 0v.01" },
  a = { 18, BOWL .. "M18-20V0" },
  b = { 18, BOWL .. "M0-30V0" },
  c = { 15, "M15-17.5A9 10 0 1 0 15-2.5" },
  d = { 18, BOWL .. "M18-30V0" },
  e = { 18, "M1-10H18A9 10 0 1 0 15.5-3" },
  f = { 12, "M3 0V-23q0-8 9-7M-1-18H11" },
  g = { 18, BOWL .. "M18-20V2c0 10-12 11-16 6" },
  h = { 16, ARCH .. "M0-30V0" },
  i = { 0, "M0-20V0M0-30v.01" },
  j = { 3, "M3-20V4q0 6-6 6M3-30v.01" },
  k = { 14, "M0-30V0M13-20 1-9M5-12 14 0" },
  l = { 4, "M0-30V-5q0 5 5 5" },
  m = { 26, "M0-20V0M0-13a6.5 7 0 0 1 13 0V0M13-13a6.5 7 0 0 1 13 0V0" },
  n = { 16, ARCH .. "M0-20V0" },
  o = { 18, BOWL },
  p = { 18, BOWL .. "M0-20V10" },
  q = { 18, BOWL .. "M18-20V10" },
  r = { 10, "M0-20V0M0-10q1-11 11-10" },
  s = { 14, "M13-18C7-22 0-20 1-15S14-11 14-5 4 2 0-2" },
  t = { 12, "M3-27V-7q0 8 9 7M-2-19H11" },
  u = { 16, "M0-20V-9a8 9 0 0 0 16 0M16-20V0" },
  v = { 16, "M0-20 8 0 16-20" },
  w = { 26, "M0-20 6 0 13-16 20 0 26-20" },
  x = { 15, "M0-20 15 0M15-20 0 0" },
  y = { 16, "M0-20V-9a8 9 0 0 0 16 0M16-20V2c0 10-11 11-15 6" },
  z = { 15, "M0-20H15L0 0H15" },
  ["0"] = { 16, "M0-18c0-16 16-16 16 0v6c0 16-16 16-16 0z" },
  ["1"] = { 16, "M2-24 10-30V0" },
  ["2"] = { 16, "M0-24C2-33 16-32 16-22 16-15 5-8 0 0H16" },
  ["3"] = { 16, "M1-27C7-33 16-30 15-22Q14-16 7-16 16-16 16-8C16 1 5 2 0-3" },
  ["4"] = { 16, "M5-30-1-9H17M13-19V0" },
  ["5"] = { 16, "M15-30H3L1-17C9-21 16-17 16-9 16 1 5 2 0-3" },
  ["6"] = { 16, "M12-30Q0-27 0-9a8 9 0 1 0 16 0a8 9 0 1 0-16 0" },
  ["7"] = { 16, "M0-30H16Q7-16 5 0" },
  ["8"] = { 16, "M8-16.5a7 6.75 0 1 1 .01 0a8 8.25 0 1 1-.01 0" },
  ["9"] = { 16, "M4 0Q16-3 16-21a8 9 0 1 0-16 0a8 9 0 1 0 16 0" },
}

local SPACING = 10

-- The letters as bare paths, centred on x = 0. With `bounce` they hop up and down by that much, and lean.
local function paths(text, bounce)
  local placed, x = {}, 0
  for i = 1, #text do
    local width, path = table.unpack((assert(LETTERS[text:sub(i, i)], "no such letter in: " .. text)))
    local hop = (i % 2 * 2 - 1) * bounce
    placed[i] = svg.at(x, hop, svg.path { d = path }, 1, -2 * hop)
    x = x + width + SPACING
  end
  return svg.at(-(x - SPACING) / 2, 0, placed)
end

-- Outlined text with a shadow, centred on x = 0. Style: color, outline (a colour), weight, bounce.
function lettering.text(text, style)
  local letters, weight = paths(text, style.bounce or 0), style.weight or 6.5
  local outline = svg.g { fill = "none", stroke = style.outline, stroke_width = weight + 4.5, letters }
  local face = svg.g { fill = "none", stroke = style.color, stroke_width = weight, letters }
  return { svg.at(0, 2, outline), outline, face }
end

-- Saves a game's name, of up to seven letters, as a picture of 300 by 92.
function lettering.save_title(path, name, color)
  svg.save(path, 300, 92, svg.at(150, 61, lettering.text(name, { color = color, outline = colors.ink, bounce = 1 }),
    1.6))
end

return lettering
