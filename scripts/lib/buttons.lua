-- Buttons for a game's own screens. A screen lists its buttons afresh whenever it is asked, so all that is remembered
-- is which one is being pressed, and that survives a reload.
--
-- A button is { x, y, width, height, run = function }, and may be `disabled` or `lit`. How it looks is up to the game:
-- a nine-slice picture, as in draw.image(name, x, y, { width = w, height = h, slice = 24 }), fits any size.
local buttons = {}

local pressed -- its place in the list

local function under_pointer(list)
  local x, y = game.pointer_x, game.pointer_y
  for index = #list, 1, -1 do
    local left, top, width, height = table.unpack(list[index])
    if x >= left and x < left + width and y >= top and y < top + height then return index end
  end
end

-- The button that the pointer is over, or nil.
function buttons.hovered(list) return list[under_pointer(list)] end

-- Call this when the pointer goes down. True if that was on a button.
function buttons.press(list)
  pressed = under_pointer(list)
  return pressed ~= nil
end

-- Call this when the pointer comes up. If it is still on the same button, that is run and returned.
function buttons.release(list)
  local button = pressed == under_pointer(list) and list[pressed]
  pressed = nil
  if not button or button.disabled then return nil end
  button.run()
  return button
end

-- Calls paint(button, mood) for each, where the mood is "pressed", "hovered" or "resting".
function buttons.draw(list, paint)
  local hovered = under_pointer(list)
  for index, button in ipairs(list) do
    local live = index == hovered and not button.disabled
    paint(button, live and (index == pressed and "pressed" or "hovered") or "resting")
  end
end

return buttons
