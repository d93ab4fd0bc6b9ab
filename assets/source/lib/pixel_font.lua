-- Pipit's own pixel capitals, six high, and a TrueType file of them that is 8 pixels to the em.
local font = {}

font.GLYPHS = {
  A = ".##. #..# #..# #### #..# #..#", B = "###. #..# ###. #..# #..# ###.", C = ".### #... #... #... #... .###",
  D = "###. #..# #..# #..# #..# ###.", E = "#### #... ###. #... #... ####", F = "#### #... ###. #... #... #...",
  G = ".### #... #.## #..# #..# .###", H = "#..# #..# #### #..# #..# #..#", I = "### .#. .#. .#. .#. ###",
  J = "..## ...# ...# ...# #..# .##.", K = "#..# #.#. ##.. #.#. #..# #..#", L = "#... #... #... #... #... ####",
  M = "#...# ##.## #.#.# #...# #...# #...#", N = "#..# ##.# #.## #..# #..# #..#",
  O = ".##. #..# #..# #..# #..# .##.", P = "###. #..# #..# ###. #... #...", Q = ".##. #..# #..# #..# #.#. .#.#",
  R = "###. #..# #..# ###. #.#. #..#", S = ".### #... .##. ...# ...# ###.", T = "##### ..#.. ..#.. ..#.. ..#.. ..#..",
  U = "#..# #..# #..# #..# #..# .##.", V = "#...# #...# #...# .#.#. .#.#. ..#..",
  W = "#...# #...# #...# #.#.# ##.## #...#", X = "#...# .#.#. ..#.. ..#.. .#.#. #...#",
  Y = "#...# #...# .#.#. ..#.. ..#.. ..#..", Z = "#### ...# ..#. .#.. #... ####",
  ["0"] = ".##. #..# #.## ##.# #..# .##.", ["1"] = "..#. .##. ..#. ..#. ..#. .###",
  ["2"] = "###. ...# ...# .##. #... ####", ["3"] = "###. ...# .##. ...# ...# ###.",
  ["4"] = "#..# #..# #..# #### ...# ...#", ["5"] = "#### #... ###. ...# ...# ###.",
  ["6"] = ".##. #... ###. #..# #..# .##.", ["7"] = "#### ...# ..#. ..#. .#.. .#..",
  ["8"] = ".##. #..# .##. #..# #..# .##.", ["9"] = ".##. #..# #..# .### ...# .##.",
  [" "] = "..", ["."] = ". . . . . #", [","] = ".. .. .. .. .. .# #.", ["!"] = "# # # # . #", ["'"] = "# #",
  ["?"] = "###. ...# ..#. .#.. .... .#..", [":"] = ". # . . # .", ["-"] = "... ... ... ###",
  ["+"] = "... ... .#. ### .#.", ["/"] = "..# ..# .#. .#. #.. #..", _ = ".... .... .... .... .... ####",
}

local UNIT, TOP, FIRST, LAST = 128, 6, 32, 126

local function words(...)
  local packed = {}
  for i, word in ipairs { ... } do packed[i] = string.pack(">I2", word & 0xFFFF) end
  return table.concat(packed)
end

-- One clockwise rectangle for each run of squares. Also gives the width, in squares.
local function outline(rows)
  local ends, xs, ys, x, y, top, width = {}, "", "", 0, 0, TOP, 0
  for row in rows:gmatch "%S+" do
    for from, to in row:gmatch "()#+()" do
      for _, corner in ipairs { { from, top - 1 }, { from, top }, { to, top }, { to, top - 1 } } do
        xs, ys = xs .. words((corner[1] - 1 - x) * UNIT), ys .. words((corner[2] - y) * UNIT)
        x, y = corner[1] - 1, corner[2]
      end
      ends[#ends + 1] = 4 * #ends + 3
    end
    top, width = top - 1, #row
  end
  if #ends == 0 then return "", width end
  local head = words(#ends, 0, top * UNIT, width * UNIT, TOP * UNIT) .. words(table.unpack(ends)) .. words(0)
  return head .. ("\1"):rep(4 * #ends) .. xs .. ys, width
end

-- The tables glyf, loca and hmtx, each character's glyph, and the number of glyphs. Small letters show as capitals.
local function glyph_tables()
  local glyf, loca, hmtx, numbers, count = "", words(0, 0), words(4 * UNIT, 0), {}, 1
  for code = FIRST, LAST do
    local character = string.char(code)
    if font.GLYPHS[character] then
      local glyph, width = outline(font.GLYPHS[character])
      glyf = glyf .. glyph
      loca, hmtx = loca .. words(#glyf // 2), hmtx .. words((width + 1) * UNIT, 0)
      numbers[character], count = count, count + 1
    end
  end
  local map = ""
  for code = FIRST, LAST do map = map .. words(numbers[string.char(code):upper()] or 0) end
  return glyf, loca, hmtx, map, count
end

local function name_table(family)
  local records, text = "", ""
  for _, name in ipairs { { 1, family }, { 2, "Regular" }, { 4, family }, { 6, family } } do
    records = records .. words(3, 1, 0x409, name[1], 2 * #name[2], #text)
    text = text .. name[2]:gsub(".", "\0%0")
  end
  return words(0, 4, 6 + #records) .. records .. text
end

local function checksum(bytes)
  local sum = 0
  for at = 1, #bytes, 4 do sum = sum + string.unpack(">I4", bytes, at) end
  return sum & 0xFFFFFFFF
end

function font.truetype(family)
  local glyf, loca, hmtx, map, count = glyph_tables()
  local em, up, down = 8 * UNIT, 7 * UNIT, UNIT
  local tables = {
    { "OS/2", words(1, 5 * UNIT, 400, 5, 0) .. ("\0"):rep(48) .. "NONE"
      .. words(0x40, FIRST, LAST, up, -down, 0, up, down, 0, 1, 0, 0) },
    { "cmap", words(0, 1, 3, 1, 0, 12, 4, 32 + #map, 0, 4, 4, 1, 0, LAST, -1, 0, FIRST, -1, 0, 1, 4, 0) .. map },
    { "glyf", glyf },
    { "head", words(1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 3, em) .. ("\0"):rep(16)
      .. words(0, -down, 5 * UNIT, TOP * UNIT, 0, 8, 2, 0, 0) },
    { "hhea", words(1, 0, up, -down, 0, 6 * UNIT, 0, 0, 5 * UNIT, 1, 0, 0, 0, 0, 0, 0, 0, count) },
    { "hmtx", hmtx },
    { "loca", loca },
    { "maxp", words(1, 0, count, 64, 16, 0, 0, 2) .. ("\0"):rep(16) },
    { "name", name_table(family) },
    { "post", words(3, 0) .. ("\0"):rep(28) },
  }
  local directory, body = words(1, 0, #tables, 128, 3, 16 * #tables - 128), ""
  for _, entry in ipairs(tables) do
    local padded = entry[2] .. ("\0"):rep(-#entry[2] % 4)
    directory = directory .. string.pack(">c4I4I4I4", entry[1], checksum(padded), 12 + 16 * #tables + #body, #entry[2])
    body = body .. padded
  end
  return directory .. body
end

return font
