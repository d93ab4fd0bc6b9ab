-- Buttons for a game's own screens. A screen lists its buttons afresh whenever it is asked, so all that is remembered
-- is which one is being pressed and which one the keyboard is on, and that survives a reload.
--
-- A button is { x, y, width, height, run = function }, and may be `disabled` or `lit`. How it looks is up to the game:
-- a nine-slice picture, as in draw.image(name, x, y, { width = w, height = h, slice = 24 }), fits any size.
local buttons = {}

local pressed, focused -- their places in the list

local function under_pointer(list)
  local x, y = game.pointer_x, game.pointer_y
  for index = #list, 1, -1 do
    local left, top, width, height = table.unpack(list[index])
    if x >= left and x < left + width and y >= top and y < top + height then return index end
  end
end

local function centre(button) return button[1] + button[3] / 2, button[2] + button[4] / 2 end

-- The nearest in that direction. One that is off to the side counts as further away.
local function neighbour(list, from, across, down)
  local from_x, from_y = centre(list[from])
  local best, least = from, math.huge
  for index, button in ipairs(list) do
    local x, y = centre(button)
    local ahead = (x - from_x) * across + (y - from_y) * down
    local distance = ahead + 2 * math.abs((x - from_x) * down + (y - from_y) * across)
    if ahead > 0 and distance < least then best, least = index, distance end
  end
  return best
end

local function first_lit(list)
  for index, button in ipairs(list) do
    if button.lit then return index end
  end
  return 1
end

-- The button that the keyboard is on, or else the one that the pointer is over, or nil.
function buttons.hovered(list) return list[focused] or list[under_pointer(list)] end

-- Call this for an arrow key: (1, 0) is right, and (0, 1) is down. The first press goes to a lit button.
function buttons.move(list, across, down)
  focused = list[focused] and neighbour(list, focused, across, down) or first_lit(list)
end

-- Call this for Enter. It returns the button that the keyboard is on, if any, having run it unless it is disabled.
function buttons.choose(list)
  local button = list[focused]
  if button and not button.disabled then button.run() end
  return button
end

-- Call this when the pointer goes down. True if that was on a button. The keyboard is then on none.
function buttons.press(list)
  pressed, focused = under_pointer(list), nil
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

-- Calls paint(button, mood) for each, where the mood is "pressed", "hovered", "focused" or "resting".
function buttons.draw(list, paint)
  local hovered = under_pointer(list)
  for index, button in ipairs(list) do
    local live = index == hovered and not button.disabled
    paint(button, index == focused and "focused" or live and (index == pressed and "pressed" or "hovered") or "resting")
  end
end

return buttons
