-- The GPU's pictures, against the software renderer's and against what they must show.
local t = require "support"

-- Mesa leaks a little when it is unloaded.
local function drawn_by(renderer, scale)
  local leaks = renderer == "gpu" and "detect_leaks=0" or nil
  return t.window { "main.lua", env = { PIPIT_RENDERER = renderer, PIPIT_SCALE = scale or 1, LSAN_OPTIONS = leaks } }
end

local function shows(window, what, test)
  window:wait_for(what, function() return test(window:screenshot()) end)
end

local function convert(...) t.run { status = 0, "convert", ... } end

--- How many pixels of the last screenshot differ from the headless picture by more than `fuzz`.
local function differing(fuzz)
  local result = t.run { "compare", "-metric", "AE", "-fuzz", fuzz, "screenshot.png", "headless.png", "null:" }
  return tonumber(result.stderr:match "^[%d.e+]+") or math.huge
end

t.case("both renderers show the pixels of a headless picture", function()
  convert("-size", "5000x40", "-seed", 1, "plasma:", "-depth", 8, "wide.png")
  convert("-size", "700x700", "gradient:red-blue", "-depth", 8, "large.png")
  t.write("main.lua", [[
    game { size = { 600, 400 }, assets = "flappy" }
    layer("sky", { color = "#48c", bottom_color = "#fed" })
    layer("far", { image = "far.png", bottom = 0, height = 150 })
    on("draw", function()
      draw.image("large.png", 700, 450, { angle = 0.3, opacity = 0.5 })
      draw.image("wide.png", -1500, 380)
      for i = 0, 7 do
        draw.image("dazed.png", 40 + 75 * i, 50, { angle = i * math.pi / 8, scale = 0.6, flip_x = i % 2 == 1,
          color = i == 3 and "#f80" or "#fff", opacity = i == 5 and 0.5 or 1, additive = i == 6 })
      end
            draw.image("dazed.png", 540, 130, { width = 61, height = 50, angle = math.pi / 2 })
      draw.text("Pipit 42 鳥", 300, 120, { size = 30, outline = "#204" })
      draw.text("Wwwwwwwwwwwww", -900, 200, { size = 200, color = "#0002" })
      draw.circle(200, 200, 30, "#f008")
      draw.circle(0, 400, 120, { color = "#0008", thickness = 5 })
      draw.rect(480, 250, 200, 190, { radius = 90, color = "#00f8", bottom_color = "#f00" })
      draw.line({ 150, 150, 450, 260 }, { color = "#000", thickness = 3 })
      draw.line({ 20, 130, 70, 200, 90, 135, 140, 140 }, { color = "#0008", thickness = 12 })
      draw.line({ 310, 230, 370, 300, 310, 300, 370, 230 }, { color = "#0008", thickness = 8 })
      draw.polygon({ 170, 280, 240, 290, 200, 350 }, "#0f08")
      draw.polygon({ 400, 280, 460, 280, 460, 350, 450, 350, 450, 290, 400, 295 }, "#00f8")
    end)]])
  t.ok { "sim", "main.lua", "--ticks", 1, "--screenshot", "headless.png" }
  shows(drawn_by "software", "the software's picture", function() return differing "0%" == 0 end)
  -- The two differ a little at the ends of lines and the corners of polygons.
  shows(drawn_by "gpu", "the GPU's picture", function() return differing "3%" < 150 and differing "20%" == 0 end)
end)

t.case("on the GPU, scaled tiles and layers have no seams, and take nothing from a sheet's other frames", function()
  convert("-size", "8x8", "xc:red", "xc:lime", "xc:blue", "+append", "PNG24:sheet.png")
  convert("-size", "700x90", "xc:lime", "PNG24:band.png")
  t.write("main.lua", [[
    game { size = { 400, 200 }, background = "#f0f" }
    sprite("sheet.png", { frames = 3 })
    layer("band", { image = "band.png", y = 0, height = 50, speed = 0.37 })
    on("draw", function()
      for i = 0, 24 * 9 - 1 do
        draw.image("sheet.png", i % 24 * 17.3, 55 + i // 24 * 17.3, { width = 17.3, height = 17.3, frame = 2 })
      end
      draw.image("sheet.png", 100, 120, { scale = 8, angle = 0.4, frame = 2 })
      draw.image("sheet.png", 300, 120, { scale = 0.3, frame = 2 })
    end)]])
  shows(drawn_by("gpu", 1.7), "nothing but green", function(image)
    return image.width == 680 and image:count "#00ff00" == image.width * image.height
  end)
end)

t.case("on the GPU, a fine pattern that is shown small is an even grey", function()
  convert("-size", "1200x1200", "pattern:gray50", "PNG24:fine.png")
  t.write("main.lua", [[
    game { size = { 200, 200 } }
    on("draw", function() draw.image("fine.png", 100, 100, { width = 170, angle = 0.01 + game.tick / 50 }) end)]])
  shows(drawn_by "gpu", "grey", function(image)
    for i = 0, 100 * 100 - 1 do
      if math.abs(image:rgb(50 + i % 100, 50 + i // 100) - 128) > 12 then return false end
    end
    return true
  end)
end)

t.case("the GPU shows a frame whose images fill more than one texture", function()
  convert("-size", "1000x1000", "xc:white", "white.png")
  t.write("main.lua", [[
    game { size = { 600, 400 } }
    on("draw", function()
      for i = 0, 19 do
        local blue = ("#0000%02x"):format(100 + i)
        draw.image("white.png", 30 * i + 300, 200, { source = { i, 0, 600, 400 }, color = blue })
        draw.line({ 30 * i + 5, 0, 30 * i + 5, 400 }, { color = "#ff0000", thickness = 4 })
      end
    end)]])
  shows(drawn_by "gpu", "every stripe", function(image)
    for i = 0, 19 do
      if image:pixel(30 * i + 15, 200) ~= ("#0000%02x"):format(100 + i) then return false end
    end
    return image:count("#ff0000", { 0, 200, 600, 1 }) == 20 * 4
  end)
end)

t.case("with the GPU, a saved image shows, and F8 and F9 save it", function()
  convert("-size", "64x64", "xc:red", "PNG24:wall.png")
  t.write("main.lua", 'game { size = { 600, 400 } }\nlayer("wall", { image = "wall.png" })')
  local window = drawn_by "gpu"
  shows(window, "red", function(image) return image:pixel(300, 200) == "#ff0000" end)
  convert("-size", "64x64", "xc:blue", "PNG24:wall.png")
  shows(window, "blue", function(image) return image:pixel(300, 200) == "#0000ff" end)
  window:key("F8", "F9")
  for _, extension in ipairs { "png", "gif" } do
    local pattern = "Saved ([^\n]*%." .. extension .. ")"
    local path = window:wait_for("the " .. extension, function() return window:stderr():match(pattern) end)
    t.equal(t.image(path .. "[0]"):pixel(300, 200), "#0000ff") -- a GIF is drawn afresh, with the new image
  end
end)
