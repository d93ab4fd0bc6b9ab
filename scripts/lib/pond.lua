-- The platformer's scenery, and the legend that its maps share. A game that uses it needs assets = "platformer".
local pond = {}

local function tile(frame, solid) return { sprite = "tiles.png", frame = frame, solid = solid } end

-- `more` adds characters of your own.
function pond.legend(more)
  local legend = {
    ['"'] = tile(1), ["%"] = tile(2), ["#"] = tile(3), ["="] = tile(4, "top"), ["~"] = tile(5, false), w = tile(6, false),
  }
  for symbol, meaning in pairs(more or {}) do legend[symbol] = meaning end
  return legend
end

sprite("tiles.png", { frames = 6 })
sprite("frog.png", { frames = 5, size = 26 })

layer("sky", { color = "#62c0ee", bottom_color = "#f2fbe9" })
layer("clouds", { image = "clouds.png", y = 10, height = 110, parallax = 0.1, speed = 0.08 })
layer("hills", { image = "hills.png", bottom = 0, height = 250, parallax = 0.15 })
layer("reeds", { image = "reeds.png", bottom = 0, height = 300, parallax = 0.35 })

return pond
