local t = require "support"

local function verdict(status, game, ...)
  local command = { "check", game, status = status }
  for _, setting in ipairs { ... } do table.move({ "--set", setting }, 1, 2, #command + 1, command) end
  return t.matches(t.pipit(command).stdout, "pipes +([^\n]+)")
end

t.case("fair courses can be flown", function()
  t.contains(verdict(0, "flappy"), "can be flown")
  t.contains(verdict(0, "flappy", "swing=0.9"), "can be flown")
end)

t.case("without fair, a pipe is named, and the perfect bot gets no further", function()
  local said = verdict(1, "flappy", "fair=false")
  local pipe, climb = t.matches(said, "no play can pass pipe (%d+): its gap is (%d+) px above")
  t.between(tonumber(climb), 300, 552)
  t.ok { "sim", "flappy", "--set", "fair=false", "--bot", "perfect", "--ticks", 6000, "--trace", "trace.jsonl" }
  t.between(tonumber(t.matches(t.read "trace.jsonl", '"game_over","score":(%d+)')), 1, pipe - 1)
end)

t.case("the cause is named", function()
  t.equal(verdict(1, "flappy", "gap_start=15"), "no play can pass pipe 1: its gap is 3 px too small for the player")
  t.contains(verdict(1, "flappy", "gap_start=45"), "leaves 27 px to move in, and a press lifts the player 65 px")
  t.contains(verdict(1, "flappy", "gravity=3"), "sinks however fast one presses")
end)

t.case("nothing is called impossible unless it is proved", function()
  t.contains(verdict(0, "flappy", "fair=false", "invincible=true"), "can be flown")
  t.write("armed.lua", 'extends("flappy", { fair = false })\naction("bomb", { "b" })\n')
  t.contains(verdict(0, "armed.lua"), "though one may exist")
end)
