-- Short ways to run a game or a script without a window.
local t = require "support"

local play = {}

--- The trace of `game` for that many ticks. `input` is the text of an input file, and the rest are more options.
function play.trace(game, ticks, input, ...)
  t.ok { "sim", game, "--ticks", ticks, "--input", t.write("input.txt", input or ""), "--trace", "trace.jsonl", ... }
  return t.trace "trace.jsonl"
end

--- The lines that a script prints.
function play.printed(script, ticks, ...)
  local lines = {}
  for line in t.ok { "sim", t.write("game.lua", script), "--ticks", ticks, ... }.stderr:gmatch "[^\n]+" do
    lines[#lines + 1] = line:gsub("\t", " ")
  end
  return lines
end

--- The message with which a script is refused.
function play.refusal(script)
  return t.pipit { "sim", t.write("game.lua", script), "--ticks", 2, status = 1 }.stderr
end

return play
