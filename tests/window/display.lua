-- The window itself: its size, its pace, and what reaches the game from it.
local t = require "support"

local GREEN = "#00ff00"
local PLAIN = 'game { size = { 600, 400 }, background = "#00ff00" }\n'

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
