-- Typed text and the pixel grid, in the real window.
local t = require "support"

t.case("while a game takes text, neither the studio nor its own actions get the letters", function()
  local window = t.window { t.write("main.lua", [[
    game { size = { 320, 240 } }
    action("done", { "enter" })
    action("shout", { "s" })
    on("enter", function() game.text = "" end)
    on("tick", function() if game.tick == 5 then print "ready" end end)
    on("shout", function() print("shout " .. tostring(game.text)) end)
    on("done", function() print("name " .. game.text) game.text = false end)]]) }
  window:wait_for_stderr "ready"
  window:type "Pr m.sx"
  window:key("BackSpace", "Return")
  window:wait_for_stderr "name Pr m.s\n"
  t.lacks(window:stderr(), "shout")
  window:key "s"
  window:wait_for_stderr "shout false"
end)

local function differing(first, second)
  local result = t.run { "compare", "-metric", "AE", "-fuzz", "1%", first, second, "null:" }
  return tonumber(result.stderr:match "^[%d.e+]+") or math.huge
end

t.case("a pixelated game is made of even squares, whatever it draws", function()
  local script = t.write("main.lua", [[
    game { size = { 120, 90 }, pixelated = true, background = "#123456", assets = "flappy" }
    on("draw", function()
      draw.image("dazed.png", 30.3, 30.6, { angle = 0.5, scale = 0.4 })
      draw.circle(80, 30, 9.5, { color = "#f80", additive = true })
      draw.line({ 5, 80, 60, 65 })
      draw.text("Hi", 80, 70)
    end)]])
  t.ok { "sim", script, "--ticks", 1, "--screenshot", "small.png" }
  t.run { "convert", "small.png", "-scale", "500%", "-background", "black", "large.png", status = 0 }
  for _, renderer in ipairs { "software", "gpu" } do
    local leaks = renderer == "gpu" and "detect_leaks=0" or nil -- Mesa's
    local window = t.window { script, env = { PIPIT_RENDERER = renderer, LSAN_OPTIONS = leaks } }
    window:resize(700, 520)
    window:wait_for(renderer .. " to show the game at five times its size", function()
      window:screenshot()
      t.run { "convert", "screenshot.png", "-gravity", "center", "-crop", "600x450+0+0", "+repage", "middle.png" }
      t.run { "convert", "middle.png", "-scale", "20%", "-scale", "500%", "squares.png" }
      -- The GPU may round a few of the game's pixels the other way.
      return differing("middle.png", "squares.png") == 0
        and differing("middle.png", "large.png") <= (renderer == "gpu" and 30 * 25 or 0)
    end)
    window:quit()
  end
end)
