-- Ember's dusk, and its tiles.
local pixels = require "lib.pixels"

local FOLDER, WIDTH = "../scripts/ember/", 320
math.randomseed(7)

local function shade(colors, level, x, y)
  local band = math.floor(level) + (pixels.dither(x, y, (level % 1 - 0.5) * 2.2 + 0.5) and 1 or 0)
  return colors[math.max(1, math.min(band, #colors))]
end

-- Between -1 and 1, and the same at both edges of the picture.
local function wave(x, seed, roughness)
  local sum, strength, total = 0, 1, 0
  for _, turns in ipairs { 2, 3, 7, 13, 29 } do
    sum = sum + strength * (1 - 2 * math.abs(math.sin(math.pi * (x * turns / WIDTH + seed * turns * turns))))
    total, strength = total + strength, strength * roughness
  end
  return sum / total
end

local SKY = { "#1b1740", "#272057", "#3a2a6b", "#56347a", "#7c4084", "#a84f86", "#d46a82", "#f2917f", "#ffbd8a" }
local sky = pixels.new(WIDTH, 180, function(x, y)
  local from_moon = math.sqrt((x - 270) ^ 2 + (y - 44) ^ 2)
  if from_moon < 13.6 and (x - 276) ^ 2 + (y - 40) ^ 2 > 165 then return "#fff1d6" end
  return shade(SKY, 1 + 8.6 * (y / 140) ^ 1.35, x, y)
end)
for i = 1, 70 do
  local x, y = math.random(0, WIDTH - 1), math.floor(math.random() ^ 1.6 * 80)
  if math.abs(x - 270) + math.abs(y - 44) > 26 then
    local star = i % 12 == 0 and ".d. dwd .d." or i % 3 == 0 and "w" or "d"
    sky:stamp(pixels.typed(star, { w = "#fff1d6", d = "#8a7fc0" }), x, y)
  end
end
sky:save(FOLDER .. "sky.png")

local clouds = pixels.new(WIDTH, 50)
for _, cloud in ipairs { { 40, 30, 36 }, { 66, 36, 26 }, { 160, 12, 30 }, { 182, 17, 20 }, { 268, 40, 40 } } do
  local middle, base, reach = table.unpack(cloud)
  for x = -reach, reach do
    local height = math.floor((1 - (x / reach) ^ 2) * (3.5 + 2 * math.abs(math.sin(x / 5 + base))) + 0.6)
    for up = 0, height - 1 do clouds:set(middle + x, base - up, up == 0 and "#f2917f" or "#a85a90") end
  end
end
clouds:save(FOLDER .. "clouds.png")

local function peak(x) return 30 - 34 * wave(x, 0.137, 0.5) end
pixels.new(WIDTH, 100, function(x, y)
  if y < peak(x) then return nil end
  local depth = y - peak(x)
  local lit = peak(x + depth * 0.5 + 3) > peak(x + depth * 0.5 - 3) and depth < 16 + 5 * wave(y * 5, 0.3, 0.8)
  return lit and y < 52 and "#a0609c" or shade({ "#6b4489", "#7c4a8c", "#96568e" }, (y - 22) / 16, x, y)
end):save(FOLDER .. "peaks.png")

local function forest(name, height, count, tallest, colors)
  local function ground(x) return math.floor(tallest + 9 - 9 * wave(x, height / 77, 0.3)) end
  local picture = pixels.new(WIDTH, height, function(x, y)
    return y >= ground(x) and shade(colors, 1 + (y - tallest - 8) / 14, x, y)
  end)
  for i = 1, count do
    local x, tall = math.floor((i + math.random() * 1.6) * WIDTH / count), math.random(tallest // 3, tallest)
    for down = 0, tall + 3 do
      local reach = math.floor(down * 0.2 + down % 5 * math.min(down / 22, 0.6))
      for side = -reach, reach do picture:set((x + side) % WIDTH, ground(x) - tall + down, colors[1]) end
    end
  end
  picture:save(FOLDER .. name)
end
forest("far_pines.png", 72, 70, 18, { "#503679", "#5c3c7e", "#6b4484" })
forest("near_pines.png", 80, 24, 42, { "#382a64", "#402e6a", "#483270" })

-- Tiles. The first 32 are rock: twice each way that its sides can be open, where 1 is the top, 2 the right, 4 the
-- bottom and 8 the left.

local PALETTE = {
  ["1"] = "#171229", ["2"] = "#211a3a", ["3"] = "#322952", ["4"] = "#4d4173", ["5"] = "#70629b",
  g = "#8be8b0", G = "#3fb596", m = "#24756f", w = "#e8b07a", W = "#a86a4f", b = "#5a3448",
  p = "#ff7a9c", P = "#c23f72", x = "#fff1d6", c = "#a8f4ff", C = "#4fb8e8",
}
local function typed(text) return pixels.new(8, 8):stamp(pixels.typed(text, PALETTE), 0, 0) end

local STONES = {
  typed "44432443 43332333 33322332 22222222 32444324 32433323 22333223 22222222",
  typed "24443244 24333243 23332233 22222222 44324432 33324332 33223322 22222222",
}
local DEEP = {
  typed "11111111 11221111 11221111 11111111 11111111 11111121 11111111 11111111",
  typed "11111111 11111111 11111221 11111111 12111111 11111111 11111111 11111111",
}
local MOSS = { "34432343", "43233442" }

local function rock(open, variant)
  return pixels.new(8, 8, function(x, y)
    local top, right = open & 1 > 0 and y or 99, open & 2 > 0 and 7 - x or 99
    local bottom, left = open & 4 > 0 and 7 - y or 99, open & 8 > 0 and x or 99
    local side, moss = math.min(left, right), tonumber(MOSS[variant]:sub(x + 1, x + 1))
    if side + math.min(top, bottom) == 0 then return nil end
    if top < moss then return PALETTE[top == 0 and "g" or top == moss - 1 and "m" or "G"] end
    if top == moss or bottom == 0 then return PALETTE["1"] end
    if side == 0 then return PALETTE[y % 4 == 3 and "3" or right == 0 and "5" or "4"] end
    return (math.min(side, bottom, top - 3) < 4 + (x + y // 4 + variant) % 2 and STONES or DEEP)[variant]:get(x, y)
  end)
end

local tiles = {}
for i = 0, 31 do tiles[i + 1] = rock(i % 16, i // 16 + 1) end
for _, text in ipairs {
  "wwwwwwwb WWWWWWW1 11111111 .1b..b1. .11..11.", -- a ledge
  "........ ........ .x...x.. .p...p.. .pP..pP. ppP.ppP. pPPbpPPb PPbbPPbb", -- thorns
  "wwwbwwwW wWWbWWWb wWbWWWWb bbWbWWbb wWWWbbWb wWWbWWWb wWbWWWWb Wbbbbbbb", -- a cracked block
  "........ ........ ........ ........ ..g..... ..G...g. g.G..G.. G.Gm.G.m", -- grass, in two frames
  "........ ........ ........ ........ ...g.... ..G....g .gG..GG. G.Gm.G.m",
  "........ ........ ..x..... .xwx.... ..x...x. ..G..... ..Gm..G. .mG...G.", -- flowers
  "........ ........ ........ ..ccC... .cxcCC.. .CCCCC.c ...5..cC ...5...5", -- mushrooms
  "........ ........ ........ ..GGg... .GGGGgG. mGmGGGGg mmGmGmGG mmmmmmmm", -- a bush
  ".m..G..m .G..m..G .m..Gg.. gG..m... .m..G... ...gm... ....G... ....g...", -- vines
} do
  tiles[#tiles + 1] = typed(text)
end
pixels.sheet(tiles, 8):save(FOLDER .. "tiles.png")
