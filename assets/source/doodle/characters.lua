-- The chick, the blots and their hole, as loops of 30 frames a second.
local sketch = require "lib.sketch"
local svg = require "lib.svg"

local INK, line, inked = sketch.INK, sketch.line, sketch.inked
local TURN = 2 * math.pi

-- Saves `count` frames, each drawn round its centre by pose(angle), where the angle goes once round in the loop.
local function save_loop(name, size, count, pose)
  svg.save_sheet("doodle/" .. name .. ".png", size, size, svg.times(count, function(i)
    return svg.at(size / 2, size / 2, sketch.wobbled(pose((i - 1) / count * TURN, i), 1, 2.5))
  end), 1)
end

local function mirrored(drawing) return { drawing, svg.g { transform = "scale(-1 1)", drawing } } end

local function squashed(drawing, amount, lift)
  local transform = ("translate(0 %g) scale(%g %g) translate(0 -42)"):format(42 - lift, 1 + amount, 1 - amount)
  return svg.g { transform = transform, drawing }
end

local EYES = {
  open = { svg.oval(14, -8, 5, 6.5, INK), svg.dot(15.6, -10.4, 1.9, "#fff") },
  shut = line("M8-7q6 5 12 0", 3.4),
  glad = line("M8-5q6-10 12 0", 3.6),
  wide = { inked(svg.dot(14, -9, 9, "#fff"), 2.4), svg.dot(13, -12, 3.8, INK), line("M8-25l13 4", 3) },
  dazed = line("M9-14l11 11m0-11-11 11", 3.4),
}

local function chick(eyes, wing, beak)
  return {
    mirrored(svg.pen("M12 34v7m-6 0h13", "#e9822b", 4.5)),
    line("M0-38q-2-9-9-11M1-38q1-9 8-12", 3.4),
    sketch.crayoned("M0-39C24-39 40-19 40 3S24 37 0 37-40 25-40 3-24-39 0-39z", "#ffdf5e", "#ffd03d"),
    mirrored {
      svg.at(34, 4, inked(svg.shape("M0-7C11-6 14 6 9 16 1 14-4 8-4 2", "#ffd03d"), 3.4), 1, -wing),
      svg.oval(24, 6, 6, 4, "#ff927499"), EYES[eyes],
    },
    inked({ svg.shape(("M-6 3Q0 %g 6 3z"):format(13 + 2 * beak), "#d9542f"),
      svg.shape("M-9 2Q0-6 9 2Q0 10-9 2z", "#f89b32") }, 2.6),
  }
end

save_loop("chick", 120, 60, function(angle, frame)
  local eyes = frame > 50 and frame < 55 and "shut" or "open"
  return squashed(chick(eyes, 8 + 8 * math.sin(2 * angle), 0), 0.025 * math.sin(2 * angle), 0)
end)
save_loop("chick_afraid", 120, 8, function(angle)
  return svg.at(1.5 * math.sin(2 * angle), 0, chick("wide", 50 + 25 * math.sin(angle), 4))
end)
save_loop("chick_glad", 120, 16, function(angle)
  return squashed(chick("glad", 75 + 45 * math.sin(2 * angle), 5), 0.05 * math.cos(angle), 5 * math.sin(angle / 2))
end)
save_loop("chick_dazed", 120, 24, function(angle)
  return { squashed(chick("dazed", -10, 2), 0.08, 0), svg.times(3, function(i)
    local at = angle / 3 + i * TURN / 3
    return svg.at(30 * math.cos(at), -42 + 7 * math.sin(at), inked(svg.shape(sketch.star(5, 8, 4), "#fff"), 2))
  end) }
end)

local function blot(angle, color)
  local edge = svg.times(36, function(i)
    local at = i * TURN / 36
    local radius = 16.5 + 1.6 * math.sin(7 * at + angle)
    return ("%.1f %.1f"):format(radius * math.cos(at), radius * math.sin(at))
  end)
  return {
    mirrored(svg.at(9, -9, inked(svg.oval(0, -10, 5.5, 10, "#e9f4ff"), 2), 1, 50 + 28 * math.sin(2 * angle))),
    inked(svg.shape("M" .. table.concat(edge, " ") .. "z", color), 2.6),
    mirrored { svg.shape("M1.5-3 12-8Q13 2 7 2T1.5-3z", "#fff"), svg.dot(6.2, -1.6, 2.1, INK) },
    svg.pen("M-6 9l3-2.5 3 2.5 3-2.5 3 2.5", "#fff", 1.8),
  }
end

save_loop("blot", 64, 8, function(angle) return blot(angle, "#56409c") end)
save_loop("blot_angry", 64, 8, function(angle) return blot(angle, "#c2315b") end)

save_loop("hole", 150, 18, function(angle)
  return {
    svg.dot(0, 0, 70, "#56409c22"), svg.dot(0, 0, 60, "#56409c44"), svg.dot(0, 0, 50, "#1d1728"),
    svg.times(5, function(i)
      return svg.at(0, 0, {
        svg.pen("M30 38Q62 14 56-32", "#1d1728", 5), svg.pen("M4 2Q26 2 28-30", "#8d73e0", 3),
      }, 1, math.deg(angle / 5 + i * TURN / 5))
    end),
    svg.dot(0, 0, 12, "#1d1728"),
  }
end)
