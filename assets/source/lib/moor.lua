-- The moor that Flappy is flown over, in any light: chimney pots, and strips of scenery that repeat sideways.
-- The strips are short and almost every pixel is opaque or clear, because that is what software draws fastest.
local svg = require "lib.svg"

local moor = {}

local WIDTH = 480

-- A hillside that repeats: its height at x is `level` plus waves, each { bumps across the strip, size, phase }.
local function hillside(level, waves)
  local function height(x)
    local y = level
    for _, wave in ipairs(waves) do y = y + wave[2] * math.sin(wave[1] * 2 * math.pi * x / WIDTH + wave[3]) end
    return y
  end
  local points = svg.times(WIDTH // 4 + 3, function(i) return ("L%d %.2f"):format(4 * i - 8, height(4 * i - 8)) end)
  return ("M-4 200%sV200z"):format(table.concat(points)), height
end

function moor.cloud(light)
  local puffs = { svg.box(-58, -20, 120, 20, nil, 10), svg.dot(-28, -20, 17), svg.dot(2, -27, 24),
    svg.dot(32, -18, 16) }
  return svg.inside(puffs, { svg.box(-60, -60, 130, 60, light.cloud_shade),
    svg.g { fill = light.cloud, svg.at(3, -6, puffs) } })
end

local function clouds(light)
  local cloud = moor.cloud(light)
  return { svg.at(90, 56, cloud), svg.at(290, 96, cloud, 0.55), svg.at(470, 62, cloud, 0.75) }
end

local function peak(x, y, light)
  local outline = svg.shape("M-150 130Q-70 76-13 7Q0-6 13 7Q66 74 150 130z")
  return svg.at(x, y, svg.inside(outline, {
    svg.blend(0, light.peak, 120 - y, light.haze, svg.box(-150, -5, 300, 140)),
    svg.shape("M-40-5V30L-22 25-13 36-2 25 10 35 19 24 40 32V-5z", light.snow),
    svg.shape("M2-5Q-8 24 8 44T20 130H150V-5z", light.shadow),
  }))
end

local function far(light)
  return {
    svg.wrapped(WIDTH, { peak(205, 38, light), peak(445, 46, light), peak(105, 4, light), peak(345, 20, light) }),
    svg.shape(hillside(108, { { 2, 7, 1 }, { 5, 3, 0 } }), light.ridge),
  }
end

local function tree(light)
  local crown = { svg.dot(0, -25, 11), svg.dot(-8, -16, 9), svg.dot(8, -16, 9) }
  return {
    svg.box(-1.5, -12, 3, 15, light.trunk),
    svg.inside(crown, { svg.box(-20, -40, 40, 40, light.tree), svg.g { fill = light.leaves, svg.at(-4, -4, crown) } }),
  }
end

local function cottage(light)
  return {
    svg.box(7, -31, 4, 10, light.roof), svg.box(-15, -15, 30, 19, light.wall),
    svg.shape("M-19-14-12-26H12L19-14z", light.roof),
    svg.box(-10, -10, 5, 5, light.window, 1), svg.box(6, -10, 5, 5, light.window, 1),
    svg.box(-2, -9, 5, 13, light.trunk, 2),
  }
end

local function sheep(light)
  return { svg.pen("M-2.5 0v-3M2.5 0v-3", light.trunk, 1.2), svg.box(-5.5, -8.5, 11, 7, light.wall, 3.5),
    svg.oval(6, -6, 2.2, 1.8, light.trunk) }
end

local function near(light)
  local back, back_y = hillside(46, { { 1, 9, 2.6 }, { 3, 5, 0.4 } })
  local front, front_y = hillside(86, { { 2, 9, 4 }, { 3, 3, 1 } })
  local function on_back(x, drawing, scale) return svg.at(x, back_y(x) + 2, drawing, scale) end
  local function on_front(x, drawing, scale) return svg.at(x, front_y(x) + 2, drawing, scale) end
  return {
    on_back(40, tree(light), 0.7), on_back(62, tree(light), 0.9), on_back(292, tree(light), 0.8),
    on_back(262, cottage(light), 0.9), on_back(420, tree(light), 0.6),
    svg.shape(back, light.hill),
    svg.at(130, 66, sheep(light)), svg.at(152, 61, sheep(light), 0.85), svg.at(392, 70, sheep(light)),
    on_front(196, tree(light), 1.25), on_front(222, tree(light), 0.9), on_front(450, tree(light), 1.1),
    svg.shape(front, light.field),
  }
end

local function ground(light)
  local blades = svg.times(30, function(i)
    local lean = math.random(-2, 2)
    return svg.at(i * 8 + math.random(-2, 2), 15,
      svg.shape("M-5 0Q-5-5-7-8Q-2-6-1-3Q-1-8 2-11Q2-6 3-3Q5-6 8-7Q5-4 5 0z"),
      0.7 + math.random() * 0.5, 5 * lean)
  end)
  local flowers = svg.times(5, function(i)
    return svg.at(i * 48 - math.random(30), math.random(17, 24),
      { svg.dot(0, 0, 2.4, light.flowers[i % #light.flowers + 1]), svg.dot(0, 0, 0.9, light.grass) })
  end)
  return svg.wrapped(240, { svg.g { fill = light.grass, svg.box(-1, 14, 242, 16), blades }, flowers })
end

-- The lower pipe. It fills its box, and its last row is the plain shaft, which the engine stretches.
function moor.chimney_pot(light)
  local function round(x, y, width, height, color, radius)
    local outline = svg.box(x, y, width, height, nil, radius)
    return {
      svg.inside(outline, { svg.box(x, y, width, height, color), svg.box(x + 8, y, 9, height, "#ffffff38"),
        svg.box(x + 20, y, 3, height, "#ffffff24"), svg.box(x + width - 22, y, 22, height, "#4a10281c"),
        svg.box(x + width - 11, y, 11, height, "#4a102824") }),
      svg.g { fill = "none", stroke = light.ink, stroke_width = 2, outline },
    }
  end
  local zigzag = svg.pen("M4 36" .. ("l5-7 5 7"):rep(7), light.pattern, 2.2)
  return {
    round(1, 44, 76, 60, light.pot), svg.box(2, 52, 74, 4, "#4a102830"),
    round(3, 14, 72, 34, light.glaze), svg.inside(svg.box(4, 14, 70, 34), zigzag), svg.box(4, 18, 70, 4, "#20102838"),
    round(1, 44, 76, 8, light.rim, 3), round(1, 1, 76, 17, light.rim, 4),
  }
end

-- Saves the pipe and the four strips in `folder`, coloured by the table `light`.
function moor.save(folder, light)
  math.randomseed(7)
  svg.save(folder .. "/pipe.png", 78, 60, moor.chimney_pot(light))
  svg.save(folder .. "/clouds.png", 600, 98, clouds(light))
  svg.save(folder .. "/far.png", WIDTH, 150, far(light))
  svg.save(folder .. "/near.png", WIDTH, 116, near(light))
  svg.save(folder .. "/ground.png", 240, 28, ground(light))
end

return moor
