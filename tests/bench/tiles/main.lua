-- Scrolls across a map that generate.lua wrote, and sets `edits` tiles in each tick, among the first 100 by 100.
game { title = "Tiles", size = { 1280, 720 }, pixelated = true }

local FILES = { "1000.tmx", "1000-gzip.tmx", "1000.tmj", "100.tmx" }
local level = map { file = tunable("file", FILES[1], { choices = FILES }) }
local edits = tunable("edits", 0)

camera { follow = body("eye", { x = 640, y = 360, vx = 3, vy = 2, visible = false }), ease = 1 }

if edits > 0 then
  on("tick", function()
    for _ = 1, edits do level:set(random(0, 1599), random(0, 1599), random(128), "2") end
  end)
end
