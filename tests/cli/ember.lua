-- The showcase.
local t = require "support"

t.case("it can be won, with its juice and without", function()
  t.matches(t.ok { "check", "ember" }.stdout, "ok +check +every lantern")
  t.matches(t.ok { "check", "ember", "--preset", "no juice" }.stdout, "ok +check +every lantern")
end)

t.case("a slider in the middle of the cutscene or a dash changes nothing else", function()
  local presses = "1 start\n%s400 right down\n425 jump down\n442 dash\n%s"
  local function hash(early, late)
    return t.json { "sim", "ember", "--ticks", 480, "--input", t.write("input.txt", presses:format(early, late)) }.hash
  end
  t.equal(hash("50 set glow=false\n", "448 set glow=true\n"), hash("", ""))
end)

t.case("a copy of it plays, and keeps a name with its score", function()
  t.ok { "new", "mine", "--from", "ember", "--copy" }
  t.write("mine/main.lua", t.read "mine/main.lua" .. [[
    on("tick", function()
      if game.tick == 1 then game.score = 700 go "naming" end
      if game.tick == 9 then print(game.state, scores.list()[1].name, scores.list()[1].score) end
    end)]])
  t.write("input.txt", "3 type Zoë the Quickest\n5 start")
  t.contains(t.ok { "sim", "mine", "--ticks", 9, "--input", "input.txt" }.stderr, "title\tZoë the Qu\t700")
end)
