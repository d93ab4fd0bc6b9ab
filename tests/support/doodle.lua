-- What the tests of doodle share.
local t = require "support"

local doodle = { SAMPLE = t.root .. "/tests/samples/level-1.json", TICKS = 500 }

function doodle.shipped(name) return ("%s/assets/levels/%s.json"):format(t.root, name) end

function doodle.shipped_files()
  local files = t.list(t.root .. "/assets/levels")
  for index, name in ipairs(files) do files[index] = doodle.shipped(name:match "%w+") end
  return files
end

function doodle.solution(file) return t.decode(t.read(file)).solution end

--- The lines of an input file that draw through the points, all in one tick.
function doodle.drawing(points, tick)
  local lines = {}
  for i = 1, #points, 2 do
    lines[#lines + 1] = ("%d pointer %g %g\n"):format(tick, points[i], points[i + 1])
    if i == 1 then lines[2] = tick .. " pen down\n" end
  end
  return table.concat(lines) .. tick .. " pen up\n"
end

--- Plays a level with that input, and gives the summary and the result. Further arguments are options.
function doodle.play(file, input, ticks, ...)
  return t.json { "sim", "doodle", "--level", file, "--input", t.write("input.txt", input), "--ticks", ticks, ... }
end

return doodle
