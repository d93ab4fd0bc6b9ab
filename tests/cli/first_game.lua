-- `pipit new --blank`, and docs/first-game.md from top to bottom.
local t = require "support"
local exports = require "support.exports"
local play = require "support.play"

t.case("a blank game plays, and never takes the place of another", function()
  t.ok { "new", 'my "own"', "--blank" }
  t.equal(play.trace('my "own"', 10, "1 right down")[10].bodies.hero.x, 350)
  t.matches(t.ok { "explore", 'my "own"', "--ticks", 1000 }.stdout, "places? reached")
  t.contains(t.pipit { "new", 'my "own"', "--blank", status = 1 }.stderr, "already exists")
  t.contains(t.pipit { "new", "other", "--blank", "--from", "ball", status = 2 }.stderr, "takes no --from")
  t.equal(t.exists "other", false)
end)

local function run_commands(example)
  local printed = ""
  for line in example:gmatch "pipit ([^\n]+)" do
    local words = {}
    for word in line:gmatch "%S+" do words[#words + 1] = word end
    printed = printed .. (#words == 1 and t.ok { "check", words[1] } or exports.run(words)).stdout
  end
  return printed
end

t.case("the guide leads to an exported game that can be won", function()
  local script, printed = "", ""
  for language, example in t.read(t.root .. "/docs/first-game.md"):gmatch "```(%w+)\n(.-)```" do
    if language == "sh" then
      printed = printed .. run_commands(example)
    else
      script = script .. example
      t.ok { "check", t.write("hopper/main.lua", script) }
    end
  end
  t.matches(printed, "ok +check +the first coin")
  t.contains(printed, "the state 'won' was reached")
  t.contains(t.read "hopper.html", "<title>Hopper</title>")
  local trace = play.trace("hopper", 340, "1 right down\n25 jump\n75 jump\n190 right up\n190 left down")
  t.equal(trace[#trace].state, "won")
end)
