-- Sound, images and sounds that change on disk, and the screenshot and GIF keys.
local t = require "support"

local function paint(path, colour)
  t.run { status = 0, "convert", "-size", "64x64", "xc:" .. colour, "PNG24:" .. path }
end

local function wait_for_colour(window, colour)
  window:wait_for(colour, function() return window:screenshot():count(colour, { 0, 200, 600, 1 }) > 100 end)
end

--- A WAV file whose samples are all `level`, so that they can be told apart in the mix.
local function tone(path, level)
  local samples = string.pack("<i2", level):rep(2 * 4410)
  local format = string.pack("<I2I2I4I4I2I2", 1, 2, 44100, 4 * 44100, 4, 16)
  t.write(path, string.pack("<c4s4", "RIFF", string.pack("<c4c4s4c4s4", "WAVE", "fmt ", format, "data", samples)))
end

local function listening(arguments)
  arguments.env = { SDL_AUDIODRIVER = "disk", SDL_DISKAUDIOFILE = "heard.raw" }
  t.write("heard.raw", "")
  return t.window(arguments)
end

local function wait_to_hear(window, level)
  local run = string.pack("<i2", level):rep(200)
  window:wait_for("the level " .. level, function() return t.read("heard.raw"):find(run, 1, true) end)
end

local function saved_path(window, extension)
  local pattern = "Saved ([^\n]*%." .. extension .. ")"
  return window:wait_for("the " .. extension, function() return window:stderr():match(pattern) end)
end

t.case("a saved image shows, and a broken one is reported while the old one stays", function()
  paint("wall.png", "red")
  t.write("main.lua", 'game { size = { 600, 400 } }\nlayer("wall", { image = "wall.png" })')
  local window = t.window { "main.lua" }
  wait_for_colour(window, "#ff0000")
  paint("wall.png", "blue")
  wait_for_colour(window, "#0000ff")
  t.write("wall.png", t.read("wall.png"):sub(1, -60))
  window:wait_for_stderr "wall.png: the image is damaged"
  wait_for_colour(window, "#0000ff")
  paint("wall.png", "lime")
  wait_for_colour(window, "#00ff00")
end)

t.case("effects mix with music at their volumes, and follow their files", function()
  tone("tune.wav", 1000)
  tone("beep.wav", 400)
  t.write("main.lua", [[
    music("tune.wav", 1)
    state("main", { enter = function() every(200, "beep") end, beep = function() sound("beep.wav", 0.5) end })]])
  local window = listening { "main.lua" }
  wait_to_hear(window, 1200)
  tone("beep.wav", 800)
  wait_to_hear(window, 1400)
  tone("tune.wav", 3000)
  wait_to_hear(window, 3400)
end)

t.case("a sound set off many times at once is no louder", function()
  tone("beep.wav", 400)
  t.write("main.lua", 'on("tick", function() for _ = 1, game.tick == 9 and 8 or 0 do sound("beep.wav", 1) end end)')
  wait_to_hear(listening { "main.lua" }, 400)
end)

t.case("a sound that is broken on disk is reported", function()
  tone("beep.wav", 400)
  t.write("main.lua", 'action("beep", { "space" })\non("beep", function() sound("beep.wav", 1) end)')
  local window = listening { "main.lua" }
  window:key "space"
  wait_to_hear(window, 400)
  t.write("beep.wav", t.read("beep.wav"):sub(1, 20) .. ("\0"):rep(40))
  window:wait_for_stderr "beep.wav: the sound is damaged"
end)

t.case("an effect that claims to be short is still held to the limit", function()
  -- Silent frames of 36 ms. A decoder estimates the length from the first, which is 20 times the size of the rest.
  local first, other = string.pack("c720", "\xFF\xF3\xE8\xC4"), string.pack("c36", "\xFF\xF3\x18\xC4")
  t.write("long.mp3", first .. other:rep(40000))
  t.write("main.lua", 'on("enter", function() sound "long.mp3" end)')
  t.window { "main.lua" }:wait_for_stderr "long.mp3: longer than the limit of 5 minutes"
end)

t.case("with no sound device the game plays, and says nothing of it", function()
  local env = { SDL_VIDEODRIVER = "dummy", SDL_AUDIODRIVER = "alsa", AUDIODEV = "no_such_card" }
  t.write("input.txt", "5 flap\n")
  t.equal(t.ok { "flappy", "--uncapped", "--frames", 20, "--input", "input.txt", env = env }.stderr, "")
end)

t.case("F8 saves a PNG and F9 a GIF of the game, and each says where", function()
  t.write("main.lua", [[
    game { size = { 600, 400 }, background = "#336699" }
    body("box", { x = 300, y = 200, vx = 3, size = 40, color = "#ffcc00",
                  left_wall = 200, right_wall = 400, bounce = 1 })
    on("tick", function() if game.tick == 60 then print "a second" end end)]])
  local window = t.window { "main.lua" }
  window:wait_for_stderr "a second"
  window:key("F8", "F9")
  local still = t.image(saved_path(window, "png"))
  t.equal(still.width .. "x" .. still.height, "600x400")
  t.equal(still:count("#ffcc00", { 0, 200, 600, 1 }), 40)

  local gif = saved_path(window, "gif")
  t.run { status = 0, "convert", gif .. "[0-3]", "-coalesce", "frame%d.png" }
  local first, later = t.image "frame0.png", t.image "frame3.png"
  t.equal(later:count("#ffcc00", { 0, 200, 600, 1 }), 40)
  t.equal(later:pixel(100, 200), "#336699")
  t.truthy(later:changed(first, { 0, 200, 600, 1 }) > 0)
end)

t.case("a capture that cannot be written says why, and play goes on", function()
  local window = t.window { "flappy" }
  window:key "F8"
  local folder = saved_path(window, "png"):match "(.*)/"
  t.run { status = 0, "rm", "-r", folder }
  t.write(folder, "in the way")
  window:key "F8"
  window:wait_for("the complaint", function() return select(2, window:stderr():gsub("captures", "")) >= 2 end)
  t.equal(select(2, window:stderr():gsub("Saved", "")), 1)
  t.equal(window:quit().status, 0)
end)
