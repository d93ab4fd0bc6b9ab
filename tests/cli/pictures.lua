-- Headless pictures: what `--screenshot` shows of a game's images.
local t = require "support"

local function convert(...) t.run { status = 0, "convert", ... } end

--- A red square beside a blue one, each `side` pixels.
local function red_and_blue(path, side)
  convert("-size", side .. "x" .. side, "xc:red", "xc:blue", "+append", path)
end

local function picture(drawing, options)
  t.write("main.lua", ('game { size = { 200, 100 }, background = "#000000", %s }\n%s'):format(options or "", drawing))
  t.ok { "sim", "main.lua", "--ticks", 1, "--screenshot", "out.png" }
  return t.image "out.png"
end

local function drawn(call, options)
  return picture(('on("draw", function() %s end)'):format(call), options)
end

t.case("a picture has the game's size, and every kind of image gives the same one", function()
  for _, file in ipairs { "PNG8:a.png", "PNG24:b.png", "PNG32:c.png", "PNG64:d.png" } do
    red_and_blue(file, 8)
    local image = drawn(('draw.image("%s", 100, 50)'):format(file:match ":(.*)"))
    t.equal(image.width .. "x" .. image.height, "200x100")
    t.equal(image:count("#ff0000", { 92, 46, 8, 8 }), 64, file)
    t.equal(image:count("#0000ff", { 100, 46, 8, 8 }), 64, file)
    t.equal(image:count "#000000", 200 * 100 - 128, file)
  end
end)

t.case("a sheet whose frames are apart is refused, until spacing and margin say so", function()
  convert("-size", "8x8", "xc:red", "xc:lime", "xc:blue", "-background", "white", "+smush", 2, "PNG24:sheet.png")
  t.write("main.lua", 'game {}\nsprite("sheet.png", { frames = 3 })')
  t.matches(t.pipit { "check", "main.lua", status = 1 }.stderr, "main.lua:2: sheet.png is 28 x 8.*give spacing")
  convert("sheet.png", "(", "+clone", "-flop", ")", "-background", "white", "-smush", 2, "-bordercolor", "white",
          "-border", 1, "PNG24:grid.png")
  for frame, colour in ipairs { "#ff0000", "#00ff00", "#0000ff", "#0000ff", "#00ff00", "#ff0000" } do
    local image = picture(([[sprite("grid.png", { frames = 6, columns = 3, spacing = 2, margin = 1 })
      on("draw", function() draw.image("grid.png", 100, 50, { frame = %d, scale = 3 }) end)]]):format(frame))
    t.equal({ image:count(colour), image:count "#000000" }, { 24 * 24, 200 * 100 - 24 * 24 })
  end
end)

t.case("a picture that replaces a base's sheet may have any size", function()
  convert("-size", "100x28", "xc:red", "bird.png")
  t.ok { "sim", t.write("main.lua", 'extends "flappy"'), "--ticks", 1, "--screenshot", "out.png" }
  t.between(t.image("out.png"):count "#ff0000", 500, 2000)
end)

t.case("a grey PNG with a clear colour and a CMYK JPEG have their own colours", function()
  convert("-size", "8x8", "xc:#808080", "xc:white", "+append", "-transparent", "white",
          "-define", "png:color-type=0", "-depth", 8, "grey.png")
  convert("-size", "8x8", "xc:#c04020", "-colorspace", "CMYK", "-quality", 100, "inks.jpg")
  local image = drawn [[
    draw.rect(0, 0, 200, 100, "#00f")
    draw.image("grey.png", 50, 50)
    draw.image("inks.jpg", 150, 50)]]
  t.equal(image:pixel(45, 50) .. image:pixel(55, 50), "#808080#0000ff")
  for index, level in ipairs { 0xc0, 0x40, 0x20 } do t.near(select(index, image:rgb(150, 50)), level, 3) end
end)

t.case("a photograph stands the way that the camera was held", function()
  convert("-size", "16x16", "(", "xc:red", "xc:lime", "xc:black", "+append", ")",
          "(", "xc:blue", "xc:white", "xc:black", "+append", ")", "-append", "-quality", 100, "plain.jpg")
  for orientation = 1, 8 do
    local order = orientation % 2 == 0 and ">" or "<"
    local exif = string.pack(order .. "c6c2I2I4I2I2I2I4I2I2I4", "Exif", order == ">" and "MM" or "II",
                             42, 8, 1, 0x112, 3, 1, orientation, 0, 0)
    t.write("held.jpg", "\xff\xd8\xff\xe1" .. string.pack(">I2", #exif + 2) .. exif .. t.read("plain.jpg"):sub(3))
    convert("held.jpg", "-auto-orient", "PNG24:upright.png")
    local expected = drawn 'draw.image("upright.png", 100, 50)'
    t.equal(drawn('draw.image("held.jpg", 100, 50)'):changed(expected, { 70, 20, 60, 60 }), 0, orientation)
  end
end)

t.case("a frame that is enlarged or shrunk takes nothing from its neighbour", function()
  red_and_blue("sheet.png", 40)
  for _, width in ipairs { 3, 17, 40, 90 } do
    local image = picture(([[sprite("sheet.png", { frames = 2 })
      on("draw", function() draw.image("sheet.png", 100.3, 50.3, { frame = 1, width = %d }) end)]]):format(width))
    t.equal(image:count "#ff0000", width * width)
    t.equal(image:count "#000000", 200 * 100 - width * width)
  end
end)

t.case("images flip, turn clockwise, take a tint and fade", function()
  red_and_blue("two.png", 20)
  convert("-size", "8x8", "xc:white", "white.png")
  local image = drawn [[
    draw.image("two.png", 30, 50, { flip_x = true })
    draw.image("two.png", 100, 50, { angle = math.pi / 2 })
    draw.image("white.png", 160, 20, { color = "#40c080" })
    draw.image("white.png", 160, 80, { opacity = 0.5 })]]
  t.equal(image:pixel(20, 50) .. image:pixel(40, 50), "#0000ff#ff0000")
  t.equal(image:pixel(100, 40) .. image:pixel(100, 60), "#ff0000#0000ff")
  t.equal(image:pixel(160, 20), "#40c080")
  t.equal(image:pixel(160, 80), "#808080")
end)

t.case("a pixelated game keeps hard edges, and another blends them", function()
  red_and_blue("two.png", 1)
  local call = 'draw.image("two.png", 100, 50, { scale = 100 })'
  t.equal(drawn(call, "pixelated = true"):count "#ff0000", 100 * 100)
  t.between(drawn(call):count "#ff0000", 40 * 100, 60 * 100)
end)

t.case("an image far larger than the screen shows the right part", function()
  red_and_blue("two.png", 8)
  local image = drawn('draw.image("two.png", 50, 50, { scale = 1000 })', "pixelated = true")
  t.between(image:count "#ff0000", 48 * 100, 52 * 100)
  t.equal(image:count "#000000", 0)
end)

t.case("a layer that scrolls by fractions of a pixel shows no seam", function()
  convert("-size", "37x30", "xc:lime", "band.png")
  t.equal(picture('layer("band", { image = "band.png", speed = 0.47 })'):count "#00ff00", 200 * 100)
end)

t.case("an image that is cut short is named, and no picture is written", function()
  convert("-size", "64x64", "plasma:", "-strip", "whole.png")
  t.write("short.png", t.read("whole.png"):sub(1, 400))
  t.write("main.lua", 'body("thing", { x = 50, y = 50, sprite = "short.png" })')
  local result = t.pipit { "sim", "main.lua", "--ticks", 1, "--screenshot", "out.png", status = 1 }
  t.matches(result.stderr, "^[^\n]*short%.png: [^\n]*\n$")
  t.equal(t.exists "out.png", false)
end)
