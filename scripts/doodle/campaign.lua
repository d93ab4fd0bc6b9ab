-- The shipped levels, in order, and the stars that the player has won on them.
local format = require "format"

local campaign = {}

local ENTRIES = {
  { "roof", "Draw one line to shelter the chick, then let go" },
  { "lid", "Less ink earns more stars" },
  { "doorway", "Blots will find any way in" },
  { "plug", "Keep them in, with a lid that grips" },
  { "drop", "Everything falls when you let go, the chick too" },
  { "peg", "A line can hang on a peg" },
  { "burr", "Burrs roll, and they hurt" },
  { "twins", "One line must do for both" },
  { "slope", "The line shields it from spikes too" },
  { "pillar", "Blots shove whatever is not held fast" },
  { "hammock", "Catch the chick and cover it" },
  { "siege", "Everything at once" },
}

campaign.LEVELS = {}
for number, entry in ipairs(ENTRIES) do
  local file = "levels/" .. entry[1] .. ".json"
  local level, problem = format.read(read(file), file)
  if problem then error(problem, 0) end
  campaign.LEVELS[number] = level
end

function campaign.tip(number) return ENTRIES[number][2] end

-- Stars are kept by the level's file, so that they stay with it if levels are added.
function campaign.stars(number) return saved("stars " .. ENTRIES[number][1], 0) end

function campaign.award(number, stars)
  if stars > campaign.stars(number) then save("stars " .. ENTRIES[number][1], stars) end
end

return campaign
