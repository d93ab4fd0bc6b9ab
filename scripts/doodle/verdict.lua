-- Whether a level's solution still wins. The window plays it out of sight, and again after any change.
local pieces = require "pieces"

local verdict = {}

local EVERY_TICKS = 15 -- so that dragging a slider stays smooth

local TUNING = ""
for name in ("ink line_width line_mass line_grip enemy_speed enemies countdown gravity"):gmatch "%S+" do
  TUNING = TUNING .. " " .. tunable(name)
end

local asked_level, asked_tuning, wins
local waiting = false -- one request at a time, so that it is known which level an answer is about

-- True, false, or nil if it is not known.
function verdict.of(level)
  if asked_level == level and asked_tuning == TUNING then return wins end
end

-- Call it every tick.
function verdict.seek(level)
  local asked = asked_level == level and asked_tuning == TUNING
  if waiting or asked or game.tick % EVERY_TICKS ~= 0 or held "pen" then return end
  asked_level, asked_tuning, wins = level, TUNING, nil
  waiting = #level.solution > 0 and pieces.count(level.pieces, "chick") > 0
  if waiting then send "foresee" end
end

-- An answer that was due may have been rewound away.
function verdict.stop_waiting()
  if waiting then waiting, asked_level = false, nil end
end

on("receive", function(key)
  if key == "@foreseen" then wins, waiting = saved(key), false end
end)

return verdict
