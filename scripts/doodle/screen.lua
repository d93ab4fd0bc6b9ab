-- A screen is a state with buttons. Presses that miss them go to its `down`, `drag` and `up`.
local buttons = require "lib.buttons"
local look = require "look"

local screen = {}

local NOTE_TICKS, NOTE_WIDTH = 210, 640

local ARROWS = { left = { -1, 0 }, right = { 1, 0 }, up = { 0, -1 }, down = { 0, 1 } }
for _, key in ipairs { "left", "right", "up", "down" } do action("button_" .. key, { key }) end

local dragging = false
local note, noted_at = "", 0

-- Shows a message over whatever screen is up.
function screen.say(text) note, noted_at = text, game.tick end

function screen.refuse(text)
  sound "refuse.wav"
  screen.say(text)
end

local function draw_note()
  if note == "" or game.tick - noted_at > NOTE_TICKS + 2 * #note then return end
  local width, height = draw.measure(note, { size = 26, font = "display", width = NOTE_WIDTH })
  look.box("button_hover.png", (game.width - width) / 2 - 28, 170, width + 56, height + 46)
  look.text(note, game.width / 2, 206, 26, { width = NOTE_WIDTH })
end

local function call(handler, ...)
  if handler then handler(...) end
end

-- The arrows go round the buttons, and the one that they are on comes before the screen's own `confirm`.
local function add_keys(list_buttons, handlers)
  for key, way in pairs(ARROWS) do
    handlers["button_" .. key] = function() buttons.move(list_buttons(), way[1], way[2]) end
  end
  local confirm = handlers.confirm
  function handlers.confirm()
    local button = buttons.choose(list_buttons())
    if not button then return call(confirm) end
    sound(button.disabled and "refuse.wav" or "tap.wav")
  end
end

-- `parts` has `buttons`, a function that lists them, and may have `down`, `drag`, `up` and `paint`, which is given the
-- button under the pointer. `handlers` are the state's own.
function screen.state(name, parts, handlers)
  add_keys(parts.buttons, handlers)

  function handlers.pen()
    dragging = not buttons.press(parts.buttons())
    if dragging then call(parts.down, game.pointer_x, game.pointer_y) end
  end

  function handlers.pointer(x, y)
    if dragging then call(parts.drag, x, y) end
  end

  function handlers.release(released)
    if released ~= "pen" then return end
    local dragged = dragging
    dragging = false
    if dragged then
      call(parts.up, game.pointer_x, game.pointer_y)
    elseif buttons.release(parts.buttons()) then
      sound "tap.wav"
    end
  end

  function handlers.draw()
    local list = parts.buttons()
    call(parts.paint, not dragging and buttons.hovered(list) or nil)
    buttons.draw(list, look.button)
    draw_note()
  end

  return state(name, handlers)
end

-- A press that began on one screen means nothing on the next.
on("exit", function()
  dragging = false
  buttons.press {}
end)

return screen
