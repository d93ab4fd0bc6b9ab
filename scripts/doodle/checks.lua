-- What `pipit check doodle` confirms: each level is won by its solution, and lost without a line.
local campaign = require "campaign"
local format = require "format"
local play = require "play"
local round = require "round"

local PATIENCE = (tunable "countdown" + 1) * game.tick_rate

local function ended() return game.state == "won" or game.state == "lost" end

local function check_level(label, level, open)
  check(label .. " is won by its solution", function(player)
    open()
    if #level.solution == 0 then error("it has none: win it in the editor, and save", 0) end
    play.watch()
    player.wait(PATIENCE, ended)
    if game.state ~= "won" then error(round.cause(), 0) end
  end)

  check(label .. " is lost with no line", function(player)
    open()
    round.begin(level, {})
    player.wait(PATIENCE, ended)
    if game.state ~= "lost" then error("the chick is safe without help", 0) end
  end)
end

local given = format.read(saved "@level", "")
if given then
  check_level("the level", given, play.open_given)
else
  for number, level in ipairs(campaign.LEVELS) do
    check_level(("level %d (%s)"):format(number, level.name), level, function() play.open_shipped(number) end)
  end
end
