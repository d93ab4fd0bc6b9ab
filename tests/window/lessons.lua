-- A lesson in the real window.
local t = require "support"

local TITLE = { 12, 34, 260, 40 }

t.case("Page Down moves on, and Chinese, Cyrillic and accents each have letters of their own", function()
  -- A missing letter is drawn as the same box whatever it is, so titles of one length would look alike.
  local titles = { "重力加倍", "自由落体", "Сила", "Вода", "éàüñ", "őşęč" }
  local steps = {}
  for i, title in ipairs(titles) do steps[i] = ("{ title = %q },"):format(title) end
  local window = t.window { t.write("lesson.lua", 'extends "ball" lesson { ' .. table.concat(steps) .. " }") }
  window:wait_for("room for the lesson", function() return window:size() >= 1024 end)
  local last = window:wait_for("the first title", function()
    local picture = window:screenshot()
    return picture:count("#e8ebf2", TITLE) > 50 and picture
  end)
  for i = 2, #titles do
    window:key "Next"
    last = window:wait_for(titles[i], function()
      local picture = window:screenshot()
      return picture:changed(last, TITLE) > 100 and picture
    end)
  end
end)
