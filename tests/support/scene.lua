-- Short ways to see what a script draws.
local t = require "support"

local scene = { GAME = 'game { size = { 100, 100 }, background = "#000000", pixelated = true }\n' }

--- Writes a picture from rows of letters, each a square of 10 pixels.
function scene.picture(name, rows)
  local colors, pixels = { r = "255 0 0 ", g = "0 255 0 ", b = "0 0 255 ", w = "255 255 255 " }, {}
  for i, row in ipairs(rows) do pixels[i] = row:gsub(".", colors) end
  t.write("squares.ppm", ("P3 %d %d 255\n%s\n"):format(#rows[1], #rows, table.concat(pixels)))
  t.run { "convert", "squares.ppm", "-scale", "1000%", "PNG32:" .. name, status = 0 }
end

function scene.shot(script, ticks)
  t.write("main.lua", scene.GAME .. script)
  t.ok { "sim", "main.lua", "--ticks", ticks or 1, "--screenshot", "shot.png" }
  return t.image "shot.png"
end

function scene.drawn(calls) return scene.shot('on("draw", function() ' .. calls .. " end)") end

--- Each pixel is { x, y, colour }.
function scene.expect(image, pixels)
  for _, pixel in ipairs(pixels) do
    t.equal(image:pixel(pixel[1], pixel[2]), pixel[3], ("at %d, %d"):format(pixel[1], pixel[2]))
  end
end

function scene.refusal(script)
  t.write("main.lua", scene.GAME .. script)
  return t.pipit { "sim", "main.lua", "--ticks", 1, "--screenshot", "shot.png", status = 1 }.stderr
end

return scene
