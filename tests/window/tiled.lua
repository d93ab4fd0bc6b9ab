-- A map from Tiled in the real window.
local t = require "support"
local tiled = require "support.tiled"

local RED, GREEN, BLUE = table.unpack(tiled.COLOURS)

local function wait_for_colour(window, colour)
  window:wait_for(colour, function()
    local image = window:screenshot()
    return image:pixel(image.width // 2, image.height // 3) == colour
  end)
end

t.case("saving in Tiled shows in mid-play, a broken save leaves the game going, and a set tile rewinds", function()
  local function all(tile) return tiled.layer("ground", { tile, tile, tile, tile, tile, tile, tile, tile }) end
  local window = t.window { tiled.game(all(1), [[
    game { size = { 320, 240 }, pixelated = true }
    camera { zoom = 10 }
    action("dig", { "d" })
    on("dig", function() for x = 0, 24, 8 do level:set(x, 0, 3) level:set(x, 8, 3) end end)]]) }
  wait_for_colour(window, RED)
  t.write("maps/level.tmx", (tiled.map(all(2)):gsub("orthogonal", "isometric")))
  window:wait_for_stderr "level.tmx:2: the map is isometric"
  t.write("maps/level.tmx", tiled.map(all(2)))
  wait_for_colour(window, GREEN)
  window:key "d"
  wait_for_colour(window, BLUE)
  window:key "p"
  window:wait_for("the tiles to rewind", function()
    for _ = 1, 10 do window:key "comma" end
    local image = window:screenshot()
    return image:pixel(image.width // 2, image.height // 3) == GREEN
  end)
end)
