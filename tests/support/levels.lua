-- A small platform game whose reach is known, for the tests of the lab's search.
--
-- The hero is 10 px wide and runs at 2 px a tick. A jump of -8 rises 60 px, and comes level again after 31 ticks.
local t = require "support"

local GAME = [[
game { title = "Known", size = { 320, 160 } }
local jump, speed = tunable("jump", -8, { min = -12, max = 0 }), tunable("speed", 2)
local coyote = tunable("coyote", 0, { min = 0, max = 10 })
action("left", { "left" }); action("right", { "right" }); action("jump", { "space" })
local hero = body("hero", { size = 10, gravity = 0.5, player = true, hits = { "coin", "key", "flag" },
  fields = { stood = -100 } })
kind("coin", { size = 8 }); kind("key", { size = 8 }); kind("flag", { size = 8 })
kind("door", { size = 20, solid = true })
map("level", { tile_size = 20, rows = %q,
  legend = { ["#"] = { color = "#888" }, ["@"] = "hero", o = "coin", k = "key", F = "flag", D = "door" } })
state("playing", {
  round = true,
  jump = function() if game.tick - hero.stood <= coyote + 1 then hero.vy, hero.stood = jump, -100 end end,
  tick = function()
    hero.vx = (held "right" and speed or 0) - (held "left" and speed or 0)
    if hero.y > 400 and hero.x > 20 and hero.x < map().width - 20 then go "dead" end
  end,
  hit = function(_, what, other)
    if what == "floor" then hero.stood = game.tick end
    if what == "flag" then go "won" end
    if what == "coin" then game.score = game.score + 1; other:remove() end
    if what == "key" then
      other:remove()
      for _, door in ipairs(bodies "door") do door:remove() end
    end
  end,
})
state("dead", {}); state("won", {})
]]

--- Writes the game with these rows and any more script, and gives its path.
return function(rows, more)
  return t.write("known.lua", GAME:format(rows):gsub("\\\n", "\\n") .. (more or ""))
end
