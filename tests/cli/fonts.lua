-- A game's own fonts.
local t = require "support"
local scene = require "support.scene"

local FONT = t.read(t.root .. "/scripts/ember/ember.ttf")
local TEXT = 'on("draw", function() draw.text("%s", 10, 20, { font = "own.ttf", size = %s, %s }) end)'

t.case("a pixel font is drawn square for square, and measured", function()
  t.write("own.ttf", FONT)
  for zoom = 1, 3 do
    local image = scene.shot(TEXT:format("H H", 8 * zoom, ""))
    t.equal(image:count "#ffffff", 2 * 14 * zoom * zoom) -- two posts of six, and a bar of two
    t.equal(image:count "#ffffff" + image:count "#000000", 100 * 100)
  end
  scene.shot 'on("draw", function() assert(draw.measure("HH", { font = "own.ttf", size = 16 }) == 20) end)'
end)

t.case("in a pixelated game it has no soft edge at any size, nor has a character that it lacks", function()
  t.write("own.ttf", FONT)
  local image = scene.shot(TEXT:format("Ж", 21, 'outline = "#f00"'))
  t.between(image:count "#ffffff", 30, 300)
  t.equal(image:count "#ffffff" + image:count "#ff0000" + image:count "#000000", 100 * 100)
end)

t.case("a broken font gets its file and its cause", function()
  for cause, bytes in pairs {
    ["the font is damaged or cut off"] = FONT:sub(1, 900), ["not a TrueType"] = "wOF2....",
  } do
    t.write("own.ttf", bytes)
    t.contains(scene.refusal(TEXT:format("H", 8, "")), "own.ttf: " .. cause)
  end
  t.write("own.ttf", FONT:sub(1, 172) .. ("\0"):rep(#FONT))
  t.contains(scene.refusal(TEXT:format("H", 8, "")), "own.ttf: the font is damaged (")
  t.contains(scene.refusal(TEXT:format("H", 8, ""):gsub("own", "onw")), "no font file is named 'onw.ttf'")
end)

t.case("a pack takes the font", function()
  t.write("mine/own.ttf", FONT)
  t.write("mine/main.lua", scene.GAME .. TEXT:format("H", 8, ""))
  t.ok { "pack", "mine", "-o", "mine.zip" }
  t.ok { "sim", "mine.zip", "--ticks", 1, "--screenshot", "shot.png" }
  t.equal(t.image("shot.png"):count "#ffffff", 14)
end)
