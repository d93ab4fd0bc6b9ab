-- The platformer's scenery, and the legend that its maps share. A game that uses it needs assets = "platformer".
local pond = {}

local function tile(frame, solid) return { sprite = "tiles.png", frame = frame, solid = solid } end

-- `more` adds characters of your own.
function pond.legend(more)
  local legend = {
    ['"'] = tile(1), ["%"] = tile(2), ["#"] = tile(3), ["="] = tile(4, "top"),
    ["~"] = tile(5, false), w = tile(6, false),
  }
  for symbol, meaning in pairs(more or {}) do legend[symbol] = meaning end
  return legend
end

-- Lights a key along the top while it is held, for a class to see. Call it from `draw`.
function pond.show_keys()
  for i, key in ipairs { "left", "jump", "right" } do
    local x = game.width / 2 + (i - 2) * 74
    draw.rect(x - 33, 12, 66, 30, { color = held(key) and "#ffc94d" or "#ffffff70", radius = 8 })
    draw.text(key, x, 27, { size = 17, font = "bold", align = "centre", color = "#3b2a32" })
  end
end

sprite("tiles.png", { frames = 6 })
sprite("frog.png", { frames = 5, size = 26 })

layer("sky", { color = "#62c0ee", bottom_color = "#f2fbe9" })
layer("clouds", { image = "clouds.png", y = 10, height = 110, parallax = 0.1, speed = 0.08 })
layer("hills", { image = "hills.png", bottom = 0, height = 250, parallax = 0.15 })
layer("reeds", { image = "reeds.png", bottom = 0, height = 300, parallax = 0.35 })

return pond
