-- Typed text, from an input file.
local t = require "support"
local play = require "support.play"

local GAME = [[game {}
on("tick", function()
  if game.tick == 2 then game.text = "A" end
  print(game.text)
end)]]

t.case("typing edits game.text once it is a string, and a recording has it", function()
  t.write("input.txt", "1 type early\n3 type da é鳥\n4 backspace\n")
  t.equal(play.printed(GAME, 4, "--input", "input.txt", "--record", "run.json"), { "false", "A", "Ada é鳥", "Ada é" })
  t.contains(t.ok { "replay", "run.json", "--verify" }.stderr, "Ada é\n")
end)

t.case("text stops at its limit, on a whole character", function()
  t.write("input.txt", "3 type " .. ("鳥"):rep(60))
  t.equal(play.printed(GAME, 3, "--input", "input.txt")[3], "A" .. ("鳥"):rep(42))
  t.contains(play.refusal 'on("tick", function() game.text = ("x"):rep(128) end)', "game.text can have 127 bytes")
end)
