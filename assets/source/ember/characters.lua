-- Ember's fox, as a trimmed sheet with JSON in Aseprite's form; the things that it meets; its font and its title.
local font = require "lib.pixel_font"
local output = require "lib.output"
local pixels = require "lib.pixels"

local FOLDER, INK = "../scripts/ember/", "#1a1230"
local PALETTE = {
  o = "#f2803a", O = "#ffb055", r = "#c24a35", w = "#fff1d6", k = INK, y = "#ffe27a", t = "#3fd0b8", T = "#23897f",
  b = "#5a3448", c = "#a8f4ff", C = "#4fb8e8", s = "#8a7fb0", S = "#574d80", d = "#39305c",
}

local function typed(text) return pixels.typed(text, PALETTE) end

-- The fox.

local HEAD = typed ".O....O.. .Or..Or.. .OOOOOOo. .oOOOOOo. .ookookow .wwkwwkwb ..wwwwww."
local BLINK = typed ".O....O.. .Or..Or.. .OOOOOOo. .oOOOOOo. .ooooooow .wkkwkkwb ..wwwwww."
local TAILS = {
  typed "y... yO.. wOo. .ooo ..rr", typed ".y.. yy.. wOo. .ooo ..rr", typed "..... ..... yyOo. .wOoo ...rr",
}
local BODIES = {
  stand = typed "Ttttt. .oowo. .oowo. .b..b.", stride = typed "Ttttt. .oowo. boowob ......",
  pass = typed "Ttttt. .oowo. .oowo. ..bb..", push = typed "Ttttt. .oowo. .oowob b.....",
  tuck = typed "Ttttt. .oowo. .bowb. ......",
}

local function fox(body, tail, bob, head)
  return pixels.new(20, 20):stamp(TAILS[tail], tail == 3 and 2 or 4, 9):stamp(BODIES[body], 7, 11)
    :stamp(head or HEAD, 6, 4 + bob):outlined(INK)
end

local ANIMATIONS = {
  { "idle", { fox("stand", 1, 0), 400 }, { fox("stand", 2, 1), 400 }, { fox("stand", 1, 0), 400 },
    { fox("stand", 2, 1), 300 }, { fox("stand", 2, 1, BLINK), 100 } },
  { "run", { fox("stride", 3, 0), 90 }, { fox("pass", 3, 1), 70 }, { fox("push", 1, 0), 90 },
    { fox("pass", 2, 1), 70 } },
  { "jump", { fox("push", 3, 0), 100 } },
  { "fall", { fox("tuck", 1, 0), 100 }, { fox("tuck", 2, 0), 100 } },
  { "dash", { fox("stride", 3, 1, BLINK), 100 } },
}

local FRAME = '  { "frame": { "x": %d, "y": 0, "w": %d, "h": %d }, "trimmed": true, "duration": %d,\n'
  .. '    "spriteSourceSize": { "x": %d, "y": %d, "w": %d, "h": %d }, "sourceSize": { "w": 20, "h": 20 } }'
local sheet, frames, tags, across = pixels.new(256, 20), {}, {}, 0
for _, animation in ipairs(ANIMATIONS) do
  tags[#tags + 1] = ('  { "name": "%s", "from": %d, "to": %d, "direction": "forward" }'):format(animation[1], #frames,
    #frames + #animation - 2)
  for i = 2, #animation do
    local cut, left, top = animation[i][1]:trimmed()
    sheet:stamp(cut, across, 0)
    frames[#frames + 1] = FRAME:format(across, cut.width, cut.height, animation[i][2], left, top, cut.width, cut.height)
    across = across + cut.width + 1
  end
end
sheet:trimmed():save(FOLDER .. "fox.png")
output.write(FOLDER .. "fox.json", ('{ "frames": [\n%s\n], "meta": { "image": "fox.png", "frameTags": [\n%s\n] } }\n')
  :format(table.concat(frames, ",\n"), table.concat(tags, ",\n")))

-- Things.

local function save_frames(name, width, height, drawings)
  for i, drawing in ipairs(drawings) do drawings[i] = pixels.new(width, height):stamp(drawing, 1, 1):outlined(INK) end
  pixels.sheet(drawings):save(FOLDER .. name)
end

local FLAMES = {
  typed "..O... ..OO.. .OyO.. .OyyO. OywwyO oywwyo .oyyo.", typed "...O.. ...O.. ..OyO. .OyyO. OywwyO oywwyo .oyyo.",
  typed "...... .O..O. .OOyO. .OyyO. OyywyO oywwyo .oyyo.",
}
save_frames("spark.png", 8, 10, { table.unpack(FLAMES) })

save_frames("crystal.png", 10, 12, {
  typed "...cc... ..cwcC.. .cwccCC. cwcccCCC ccccCCCT .ccCCCT. ..cCCT.. ...CT...",
  typed "...cc... ..ccwC.. .cccwCC. cccwcCCC ccwcCCCT .ccCCCT. ..cCCT.. ...CT...",
  typed "...ss... ..s..s.. ........ s......s s......s ........ ..s..s.. ...ss...",
})

local function lantern(flame)
  local stone = typed [[
    .....ss..... ....ssSS.... ..sssssSSS.. sssssssSSSSS .ddSddddSdd. ..sddddddS.. ..sddddddS.. ..sddddddS..
    ..sddddddS.. ..sddddddS.. ..sddddddS.. .ssssssSSSS. ...dSSSdd... ....ssSS.... ....ssSS.... ....sSSS....
    ....ssSS.... ....ssSS.... ....TsSS.... ...tTsSSS... ..sssssSSt.. .sssssSSSTT. .SSSSSSdddd.]]
  return flame and stone:stamp(flame, 3, 4) or stone
end
local EMBER = typed "...... ...... ...... ...... ...... ..r... .rOor."
save_frames("lantern.png", 14, 24, { lantern(), lantern(EMBER), lantern(FLAMES[3]), lantern(FLAMES[1]),
  lantern(FLAMES[2]) })

local LIGHTS = { "#ffffff14", "#ffffff2c", "#ffffff50", "#ffffff80" }
pixels.new(48, 48, function(x, y)
  local level = (1 - math.min(math.sqrt((x - 23.5) ^ 2 + (y - 23.5) ^ 2) / 24, 1)) ^ 1.4 * 4.6
  return LIGHTS[math.min(math.floor(level) + (pixels.dither(x, y, level % 1) and 1 or 0), 4)]
end):save(FOLDER .. "glow.png")
typed "w":save(FOLDER .. "dot.png")

-- Letters.

output.write(FOLDER .. "ember.ttf", font.truetype "Ember")

local HEAT = { "#fff1d6", "#ffe27a", "#ffb055", "#f2803a", "#e0583a" }
local letters, left = pixels.new(156, 42), 3
for letter in ("EMBER"):gmatch "." do
  local glyph = pixels.typed(font.GLYPHS[letter], { ["#"] = INK })
  local block = pixels.new(8, 6, function() return INK end)
  for i = 0, glyph.width * glyph.height - 1 do
    if glyph[i] then letters:stamp(block, left + i % glyph.width * 5, 3 + i // glyph.width * 5) end
  end
  left = left + glyph.width * 5 + 7
end
pixels.new(letters.width, letters.height, function(x, y)
  if not letters:get(x, y) then return (letters:get(x, y - 1) or letters:get(x, y - 3)) and "#8a2f45" end
  local level = 1.6 + (y - 3) / 9
  return letters:get(x, y - 1) and HEAT[math.min(math.floor(level) + (pixels.dither(x, y, level % 1) and 1 or 0), 5)]
    or HEAT[1]
end):outlined(INK):trimmed():save(FOLDER .. "title.png")
