-- Doodle's paper, pieces, panels and icons. The game is large, so they are saved at their own size.
local lettering = require "lib.lettering"
local sketch = require "lib.sketch"
local svg = require "lib.svg"

local INK, line, inked, crayoned = sketch.INK, sketch.line, sketch.inked, sketch.crayoned

local function save(name, width, height, drawing) svg.save("doodle/" .. name .. ".png", width, height, drawing, 1) end
local function centred(size, drawing) return svg.at(size / 2, size / 2, sketch.wobbled(drawing, 2, 2.5)) end
local function save_square(name, size, drawing) save(name, size, size, centred(size, drawing)) end

local function save_set(name, size, drawings)
  local frames = svg.times(#drawings, function(i) return centred(size, drawings[i]) end)
  svg.save_sheet("doodle/" .. name .. ".png", size, size, frames, 1)
end

-- Paper. Its lines are those of the level's grid, each ruled a little astray.
local function ruled(place, length, color, form)
  local points = svg.times(length // 150 + 2, function(i)
    return form(place + math.random() * 2.6 - 1.3, (i - 1) * 150)
  end)
  return svg.pen("M" .. table.concat(points, " "), color, 1.1 + math.random() * 0.8)
end

local PAPERS = { paper = { "#fdf8ea", "#cfe0e6" }, sky = { "#e2f2fb", "#bcdaee" }, rose = { "#fdeae4", "#f1cdc6" } }

for name, colors in pairs(PAPERS) do
  math.randomseed(7)
  save(name, 750, 1334, {
    svg.box(0, 0, 750, 1334, colors[1]),
    svg.times(14, function(i) return ruled(i * 50, 1334, colors[2], function(x, y) return x .. " " .. y end) end),
    svg.times(26, function(i) return ruled(i * 50, 750, colors[2], function(y, x) return x .. " " .. y end) end),
  })
end

-- Nine-slice boxes. Their corners are 24 pixels wide.
local function save_box(name, fill, radius, lip)
  local face = svg.box(3, 3, 138, 138, fill, radius)
  local edge = lip and svg.inside(face, svg.box(0, 132, 144, 12, lip)) or ""
  save(name, 144, 144, sketch.wobbled({ face, edge, inked(svg.box(3, 3, 138, 138, "none", radius), 3.6) }, 5, 3))
end

save_box("button", "#fffdf6", 16, "#e6dcc6")
save_box("button_lit", "#ffd95a", 16, "#efb52f")
save_box("button_hover", "#fff2c2", 16, "#ecd693")
save_box("panel", "#fffdf6", 18)
save_box("edge", "none", 5)

-- What is laid on ground and walls, a cell at a time: grass, pebbles, scratches and bricks.
save_set("tiles", 50, {
  { svg.shape("M-26-21H26V-9q-4 7-9 1-4 8-9 0-4 7-8 0-5 8-9 0-4 6-8 0-5 6-9-1z", "#8cc95c"),
    svg.pen("M-26-9q4 7 9 1 4 6 8 0 4 8 9 0 4 7 8 0 5 8 9 0 5 6 9-1", "#4f8f3f", 2.4) },
  { svg.oval(-8, 4, 5, 3.4, "#bd8a52"), svg.dot(9, 11, 2.2, "#bd8a52") },
  svg.pen("M-6 12l7-11M3 13l7-11", "#c4935a", 2.6),
  svg.pen("M-25-24H25M-25 0H25M-10-24V0M10 0V25", "#b8604c", 2.4),
})

save_square("spikes", 50, inked({ svg.shape("M-23 23-12-12 0 23 12-12 23 23z", "#e5484d") }, 3.4))
save_square("peg", 50, { crayoned(sketch.circle(21), "#6cc3c0", "#55b0ae"), svg.dot(0, 0, 4.5, INK) })
save_square("crate", 100, {
  crayoned("M-46-46H46V46H-46z", "#f2c583", "#e9b56c"), line("M-33-33H33V33H-33zM-33 22 22-33M-22 33 33-22", 3),
})
save_square("burr", 100, {
  inked(svg.shape(sketch.star(12, 47, 33), "#e5484d"), 3.4), crayoned(sketch.circle(32), "#6d6478", "#5d5468", 3.4),
  svg.pen("M-19-9A21 21 0 0 1-6-20", "#ffffffaa", 4),
})
save_set("star", 120, {
  crayoned(sketch.star(5, 54, 27), "#ffd95a", "#ffc72e", 5), svg.g { stroke = "#b9b0a4", stroke_width = 5,
    svg.shape(sketch.star(5, 54, 27), "#efe8d9") },
})

local function mirrored(drawing) return svg.g { transform = "scale(-1 1)", drawing } end
local function filled(path, color) return inked(svg.shape(path, color), 3.6) end

local UNDO = line("M-15-6H5a11 11 0 0 1 0 22H-5M-6-16-16-6-6 4")
local FLIP = { filled("M-6-13V13H-21z", "#6cc3c0"), filled("M6-13V13H21z", "#fff"),
  line("M0-20v4m0 8v4m0 8v4m0 8v4", 2.4) }

-- In the order of ICONS in scripts/doodle/look.lua.
save_set("icons", 56, {
  filled("M-11-17 17 0-11 17z", "#8cc95c"),
  line("M15 5A16 16 0 1 1 10-12L16-6M17-18V-5H4"),
  line("M-17-17h13v13h-13zM4-17h13v13H4zM-17 4h13v13h-13zM4 4h13v13H4z", 3.6),
  { filled("M-6 11C-6 4-14 2-14-7a14 14 0 0 1 28 0C14 2 6 4 6 11z", "#ffd95a"), line("M-5 18H5") },
  { filled("M-18 18-15 6 9-18 18-9-6 15z", "#ffd95a"), line("M-15 6-6 15M4-13l9 9", 3) },
  UNDO,
  mirrored(UNDO),
  line("M0-19V7M-10-3 0 7 10-3M-18 7V17H18V7"),
  filled("M-20 15V-15H-6l4 6H16v6M-20 15-13-3H22L15 15z", "#f2c583"),
  { line("M12-13-12 0 12 13"), inked({ svg.dot(12, -13, 6, "#6cc3c0"), svg.dot(-12, 0, 6, "#6cc3c0"),
    svg.dot(12, 13, 6, "#6cc3c0") }, 3.4) },
  { filled("M-20 6 4-18 20-2 2 16H-10z", "#f7a8b8"), line("M-10-4 6 12M2 16H19", 3.4) },
  FLIP,
  svg.at(0, 0, FLIP, 1, 90),
  line("M0-20V20M-20 0H20M-6-14 0-20 6-14M-6 14 0 20 6 14M-14-6-20 0-14 6M14-6 20 0 14 6", 3.4),
  { filled("M-19-16H19V16H-19z", "#e2f2fb"), filled("M-19 16-6-2 3 9 9 3 19 16z", "#8cc95c"),
    svg.dot(9, -7, 3.6, "#f89b32") },
  { filled("M-12-10-10 19H10L12-10z", "#fff"), line("M-17-10H17M-5-10V-17H5V-10M-3.5-2V11M3.5-2V11", 3.2) },
  { filled("M-21 0Q0-24 21 0 0 24-21 0z", "#fff"), svg.dot(0, 0, 6.5, INK) },
})

save("title", 520, 170, sketch.wobbled(svg.at(260, 125,
  lettering.text("doodle", { color = "#ffd95a", outline = INK, bounce = 1.2 }), 3), 3, 5))
