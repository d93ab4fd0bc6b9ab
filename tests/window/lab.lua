local t = require "support"

local NOVICE, PERFECT, YOU = "#56b4e9", "#e08fbc", "#e8ebf2"
local ACCENT = "#5ab4f5"
local PANEL, TABS_Y = 480, 57
local PLOT = { PANEL + 50, 147, 320, 135 }

--- The middle of the table's row whose swatch has that colour.
local function row_of(picture, colour)
  for y = 320, 490 do
    if picture:pixel(PANEL + 18, y) == colour then return y + 1 end
  end
end

--- The right end of the line under the tab that is open.
local function tab_end(picture)
  for x = picture.width - 1, PANEL, -1 do
    if picture:count(ACCENT, { x, TABS_Y + 13, 1, 5 }) > 0 then return x end
  end
end

local function open_lab(...)
  local window, picture, x = t.window { "flappy", "--seed", 1, ... }, nil, 0
  window:key "Tab"
  while true do
    x = window:wait_for("the next tab", function()
      picture = window:screenshot()
      return (tab_end(picture) or 0) > x and tab_end(picture)
    end)
    if row_of(picture, PERFECT) then return window end
    window:click(x + 20, TABS_Y)
  end
end

--- How far to the right the novice's curve is at half height.
local function novice_median(picture)
  local y = PLOT[2] + PLOT[4] // 2
  for x = PLOT[1], PLOT[1] + PLOT[3] do
    if picture:count(NOVICE, { x, y - 4, 1, 8 }) > 0 then return x - PLOT[1] end
  end
end

t.case("the curves follow a slider", function()
  local window = open_lab()
  local before = window:wait_for("the curves", function()
    local median = novice_median(window:screenshot())
    return median and median > 25 and median
  end)
  local gravity_y = row_of(window:screenshot(), YOU) + 35
  window:drag(645, gravity_y, 632, gravity_y)
  window:wait_for("a floatier game to be harder", function()
    return (novice_median(window:screenshot()) or math.huge) < before * 0.7
  end)
end)

t.case("a button lets a bot play", function()
  local window = open_lab("--trace", "trace.jsonl", "--set", "speed_start=4")
  window:click(PANEL + 350, row_of(window:screenshot(), PERFECT))
  window:wait_for("a point", function() return t.read("trace.jsonl"):find '"score":1,' end)
end)

t.case("the player's own rounds are counted", function()
  local window = open_lab()
  local function own_row() return { PANEL + 30, row_of(window:screenshot(), YOU) - 8, 270, 16 } end
  local area, before = own_row(), window:screenshot "before.png"
  window:move(100, 100)
  window:key "space"
  window:wait_for("the round to be shown", function() return window:screenshot():changed(before, area) > 40 end)
end)
