-- Whether a level's solution still wins. The window plays it out of sight, and again after any change.
local pieces = require "pieces"

local verdict = {}

local EVERY_TICKS = 15 -- so that dragging a slider stays smooth

local TUNING = ""
for name in ("ink line_width line_mass line_grip enemy_speed enemies countdown gravity"):gmatch "%S+" do
  TUNING = TUNING .. " " .. tunable(name)
end

local asked_level, asked_tuning, wins

-- True, false, or nil if it is not known.
function verdict.of(level)
  if asked_level == level and asked_tuning == TUNING then return wins end
end

-- Call it every tick.
function verdict.seek(level)
  if asked_level == level and asked_tuning == TUNING or game.tick % EVERY_TICKS ~= 0 or held "pen" then return end
  asked_level, asked_tuning, wins = level, TUNING, nil
  if #level.solution > 0 and pieces.count(level.pieces, "chick") > 0 then send "foresee" end
end

on("receive", function(key)
  if key == "@foreseen" then wins = saved(key) end
end)

return verdict
