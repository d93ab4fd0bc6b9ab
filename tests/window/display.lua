-- The window itself: its size, its two renderers, its pace, and what reaches the game from it.
local t = require "support"

local GREEN = "#00ff00"
local PLAIN = 'game { size = { 600, 400 }, background = "#00ff00" }\n'

-- Mesa leaks a little when it is unloaded.
local function drawn_by(renderer)
  local leaks = renderer == "gpu" and "detect_leaks=0" or nil
  return t.window { "main.lua", env = { PIPIT_RENDERER = renderer, LSAN_OPTIONS = leaks } }
end

local function shows(window, what, test)
  return window:wait_for(what, function()
    local image = window:screenshot()
    return test(image) and image
  end)
end

t.case("no display is one line", function()
  t.matches(t.pipit { "flappy", status = 1 }.stderr, "^[^\n]*no display[^\n]*\n$")
  t.matches(t.pipit { "flappy", status = 1, env = { DISPLAY = "nonsense" } }.stderr, "^[^\n]*no display[^\n]*\n$")
end)

t.case("a renderer or a scale that makes no sense is refused", function()
  t.contains(t.pipit { "flappy", status = 2, env = { PIPIT_RENDERER = "fast" } }.stderr, "neither gpu nor software")
  local env = { PIPIT_SCALE = "big", SDL_VIDEODRIVER = "dummy" }
  t.contains(t.pipit { "flappy", status = 2, env = env }.stderr, "PIPIT_SCALE")
end)

t.case("both renderers show the pixels of a headless picture", function()
  t.write("main.lua", [[
    game { size = { 600, 400 }, assets = "flappy" }
    layer("sky", { color = "#48c", bottom_color = "#fed" })
    layer("far", { image = "far.png", bottom = 0, height = 150 })
    on("draw", function()
      draw.image("bird.png", 300, 200, { angle = 0.5, opacity = 0.7 })
      draw.text("Pipit 42 鳥", 300, 120, { size = 30, outline = "#204" })
      draw.circle(200, 200, 30, "#f008")
      draw.line({ 150, 150, 450, 260 }, { color = "#000", thickness = 3 })
    end)]])
  t.ok { "sim", "main.lua", "--ticks", 1, "--screenshot", "headless.png" }
  local expected = t.image "headless.png"
  local function matches(image)
    for y = 100, 300, 2 do
      for x = 140, 460, 2 do
        local got, wanted = { image:rgb(x, y) }, { expected:rgb(x, y) }
        for i = 1, 3 do
          if math.abs(got[i] - wanted[i]) > 2 then return false end
        end
      end
    end
    return true
  end
  for _, renderer in ipairs { "software", "gpu" } do
    shows(drawn_by(renderer), renderer .. "'s picture", matches)
  end
end)

t.case("the GPU shows a frame whose images overflow its first atlas", function()
  t.run { status = 0, "convert", "-size", "8x8", "xc:white", "white.png" }
  t.write("main.lua", PLAIN .. [[
    on("draw", function()
      for i = 0, 19 do
        draw.image("white.png", 30 * i + 300, 200, { width = 600, height = 400, color = ("#0000%02x"):format(100 + i) })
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

t.case("a resized window keeps the game's shape, and a covered one is drawn again", function()
  t.write("main.lua", PLAIN)
  local window = t.window { "main.lua" }
  window:resize(1200, 600)
  local function fitted(image)
    return image.width == 1200 and math.abs(image:count(GREEN, { 0, 300, 1200, 1 }) - 900) <= 90
  end
  shows(window, "the larger game", fitted)
  window:xdotool("windowunmap", "--sync", window.id, "windowmap", "--sync", window.id)
  shows(window, "the game again", function(image) return image:pixel(200, 300) ~= "#000000" end)
end)

t.case("on a dense screen the window doubles, and a click lands where the game drew", function()
  t.write("main.lua", PLAIN .. [[
    action("poke", { "mouse_left" })
    action("left", { "left" })
    on("poke", function() print(("poked %.0f %.0f"):format(game.pointer_x, game.pointer_y)) end)
    on("left", function() print "left down" end)
    on("release", function(name) print(name .. " up") end)]])
  local window = t.window { "main.lua", env = { PIPIT_SCALE = 2 } }
  t.equal(window:size(), 1200)
  window:click(400, 500)
  window:wait_for_stderr "poked 200 250"
  window:key "Left"
  window:wait_for_stderr "left up"
  t.contains(window:stderr(), "left down")
end)

t.case("frames are paced without vsync", function()
  t.write("main.lua", PLAIN .. 'body("ball", { x = 0, y = 200, vx = 1 })')
  t.ok { "main.lua", "--frames", 31, "--trace", "trace.jsonl", env = { SDL_VIDEODRIVER = "dummy" } }
  t.between(#t.trace "trace.jsonl", 25, math.huge) -- unpaced, they would hold hardly a tick
end)
