-- The same scroll in LÖVE, as its main.lua: a static SpriteBatch for each 32 by 32 tiles of a layer, made beforehand.
-- luacheck: globals love
local g, SIDE, CHUNK = love.graphics, 1000, 32

local function batches_of(list, atlas, quads)
  local batches, index = {}, 0
  for tile in list:gmatch "%d+" do
    local column, row = index % SIDE, math.floor(index / SIDE)
    local key = math.floor(row / CHUNK) * SIDE + math.floor(column / CHUNK)
    batches[key] = batches[key] or g.newSpriteBatch(atlas, CHUNK * CHUNK, "static")
    if tile ~= "0" then batches[key]:add(quads[tonumber(tile)], column * 16, row * 16) end
    index = index + 1
  end
  return batches
end

function love.load(arguments)
  love.window.setMode(1280, 720, { vsync = 0 })
  g.setDefaultFilter "nearest"
  local atlas, quads, layers, x, y = g.newImage "tiles.png", {}, {}, 0, 0
  for i = 0, 127 do quads[i + 1] = g.newQuad(i % 16 * 16, math.floor(i / 16) * 16, 16, 16, atlas) end
  for list in love.filesystem.read("1000.tmx"):gmatch '"csv">([^<]*)' do
    layers[#layers + 1] = batches_of(list, atlas, quads)
  end
  require "bench"(tonumber(arguments[1]), function() x, y = x + 3, y + 2 end, function()
    for _, batches in ipairs(layers) do
      for row = math.floor(y / 16 / CHUNK), math.floor((y + 719) / 16 / CHUNK) do
        for column = math.floor(x / 16 / CHUNK), math.floor((x + 1279) / 16 / CHUNK) do
          g.draw(batches[row * SIDE + column], -x, -y)
        end
      end
    end
  end)
  love.event.quit()
end
