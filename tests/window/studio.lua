-- The designer's loop in the real window. The flight is made a tick at a time, so it is the same on any machine.
local t = require "support"

local PANEL_LEFT, STAGE_HEIGHT = 480, 620
local SLIDER_FILL, KNOB = "#5ab4f5", "#e8ebf2"

local function press(window, key, times)
  window:xdotool("key", "--delay", 1, "--repeat", times, key)
end

--- The first slider's left end, and the middle of its knob.
local function first_slider(image)
  for y = 150, 400 do
    local left, knob_left
    for x = PANEL_LEFT, image.width - 1 do
      local pixel = image:pixel(x, y)
      left = left or pixel == SLIDER_FILL and x
      knob_left = knob_left or left and pixel == KNOB and x
      if knob_left and pixel ~= KNOB then return { left = left, knob = (knob_left + x) / 2, y = y } end
    end
  end
end

--- The middle of the red mark at the end of the predicted path, if that is in view.
local function predicted_death(image)
  local sum, count = 0, 0
  for y = 0, STAGE_HEIGHT, 2 do
    for x = 0, PANEL_LEFT - 1, 2 do
      local red, green, blue = image:rgb(x, y)
      if red > 200 and green < 70 and blue < 70 then sum, count = sum + x, count + 1 end
    end
  end
  return count > 15 and sum / count or nil
end

t.case("die, rewind, bend the path with a slider, fly on through the pipe, and save", function()
  t.write("game.lua", t.read(t.root .. "/scripts/flappy.lua") .. [[
on("crashed", function(_, what) print("hit the " .. what) end)
on("scored", function() print "through" end)
]])
  t.ok { "set", "game.lua", "hover=0" } -- so that it does not matter when the round starts
  local before = t.read "game.lua"
  local window = t.window { "game.lua", "--seed", 42, "--record", "run.json" }

  window:key("Tab", "p")
  for _ = 1, 5 do
    window:key "space"
    press(window, "period", 43)
  end
  window:wait_for_stderr "hit the pipe"

  window:key "BackSpace"
  press(window, "period", 18) -- to just after the last flap
  local slider, crash
  window:wait_for("the path to end at the pipe", function()
    local image = window:screenshot()
    slider, crash = image.width > PANEL_LEFT and first_slider(image), predicted_death(image)
    return slider and crash and crash < 225
  end)

  window:move(slider.knob, slider.y)
  window:xdotool("mousedown", 1)
  window:move(slider.left + (slider.knob - slider.left) * 0.11 / 0.42, slider.y)
  window:wait_for("the path to clear the pipe during the drag", function()
    return (predicted_death(window:screenshot()) or math.huge) > crash + 100
  end)
  window:xdotool("mouseup", 1)
  t.lacks(window:stderr(), "through")

  window:key "p"
  window:wait_for_stderr "through"
  window:key "ctrl+s"
  window:wait_for_stderr "saved game.lua"
  local gravity = t.matches(t.read "game.lua", 'tunable%("gravity", ([%d.]+),')
  t.between(tonumber(gravity), 0.09, 0.12)
  t.equal(t.read "game.lua", (before:gsub('"gravity", 0.42', '"gravity", ' .. gravity)))

  t.equal(window:quit().status, 0)
  t.equal(t.json { "replay", "run.json", "--verify" }.score, 1)
end)

t.case("a typed value that was not saved is offered at the next launch, and not applied", function()
  t.write("game.lua", 'print("speed is " .. tunable("speed", 2))\nbody("ball", {})')
  local window = t.window { "game.lua" }
  local width = window:size()
  window:key("Tab", "Return")
  window:wait_for("the panel", function() return window:size() > width end)
  window:type "7.5"
  window:key "Return"
  window:wait_for("the memo", function() return t.exists "data/pipit/unsaved" and #t.list "data/pipit/unsaved" == 1 end)
  window:key "Tab"
  window:wait_for("the window to shrink back", function() return window:size() == width end)
  window:quit()

  local again = t.window { "game.lua" }
  again:wait_for_stderr "1 value was not saved last time"
  t.contains(again:stderr(), "speed is 2")
  t.contains(t.read("data/pipit/unsaved/" .. t.list("data/pipit/unsaved")[1]), '"speed": "7.5"')
end)
