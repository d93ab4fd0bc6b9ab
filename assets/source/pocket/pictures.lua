-- Pocket looks like an old handheld: four greens, in squares of 2 by 2. Each picture is typed out square by square.
local svg = require "lib.svg"

local GREENS = { ["#"] = "#1f3524", ["+"] = "#4f7244", ["-"] = "#9bb765", o = "#e4efb4" }

-- The drawing, its width and its height.
local function squares(text)
  local drawing, columns, rows = {}, 0, 0
  for row in text:gmatch("%S+") do
    for column, shade in row:gmatch("()([^.])") do
      drawing[#drawing + 1] = svg.box(2 * column - 2, 2 * rows, 2, 2, GREENS[shade])
    end
    columns, rows = #row, rows + 1
  end
  return drawing, 2 * columns, 2 * rows
end

local function save(name, text)
  local drawing, width, height = squares(text)
  svg.save("pocket/" .. name, width, height, drawing)
end

local body = squares [[
  .....#.#####.....
  .....##+++++##...
  ....#+++++ooo+#..
  ##.#+++++oo#oo#..
  #+##+++++oo#oo##.
  #++#++++++ooo#--#
  .#+#+++ooooooo##.
  ..##+ooooo+o+o#..
  ...#oooo+ooooo#..
  ....#ooooo+oo#...
  .....##oooo##....
  .......####......]]

local function with_wing(y, text) return { body, svg.at(6, y, (squares(text))) } end

svg.save_sheet("pocket/bird.png", 34, 24, {
  with_wing(2, "##... #-#.. #--#. #---# .#--# ..##."),
  with_wing(8, "####. #---# .#--# ..##."),
  with_wing(10, "..##. .#--# #---# #--#. ###.."),
})

save("pipe.png", [[
  ##########################
  #oooooooooooooooooooooo--#
  #-oo----------------+-+++#
  #-oo-----------------++++#
  ##########################
  #++++++++++++++++++++++++#
  #++o+++o+++o+++o+++-+++-+#
  #+o+o+o+o+o+o+o+o+-+-+-++#
  #++++o+++o+++o+++o+++-+++#
  #++++++++++++++++++++++++#
  ##########################
  #++++++++++++++++++++++++#
  #-oo-o------------+-+++++#
  #-oo-o------------+-+++++#]])

save("ground.png", "######## oooo---- ooo----o oo----oo ######## ++++++++ +-+-+-+- -+-+-+-+" .. (" --------"):rep(46))

local cloud = squares [[
  .........ooooo..........
  .......ooooooooo........
  ......ooooooooooo.ooo...
  ..ooo.oooooooooooooooo..
  .oooooooooooooooooooooo.
  oooooooooooooooooooooooo
  .oooooooooooooooooooooo.]]

svg.save("pocket/clouds.png", 288, 80, { svg.at(20, 0, cloud), svg.at(120, 60, cloud), svg.at(210, 22, cloud) })

svg.save("pocket/hills.png", 288, 64, svg.times(144, function(i)
  local turn = 2 * math.pi * i / 144
  local top = 2 * math.floor(13 + 7 * math.sin(2 * turn) + 4 * math.sin(3 * turn + 1))
  return svg.box(2 * i - 2, top, 2, 64, "#b3cb7c")
end))

-- 0 to 9 and A to Z, each five squares by five, in white so that the game can tint them.
local LETTERS = [[
  .###. ..#.. ####. ####. #..#. ##### .###. ##### .###. .###. .###. ####. .#### ####. ##### ##### .#### #...#
  #...# .##.. ....# ....# #..#. #.... #.... ....# #...# #...# #...# #...# #.... #...# #.... #.... #.... #...#
  #...# ..#.. .###. .###. ##### ####. ####. ...#. .###. .#### ##### ####. #.... #...# ####. ####. #..## #####
  #...# ..#.. #.... ....# ...#. ....# #...# ..#.. #...# ....# #...# #...# #.... #...# #.... #.... #...# #...#
  .###. .###. ##### ####. ...#. ####. .###. ..#.. .###. .###. #...# ####. .#### ####. ##### #.... .#### #...#

  .###. ..### #...# #.... #...# #...# .###. ####. .###. ####. .#### ##### #...# #...# #...# #...# #...# #####
  ..#.. ....# #..#. #.... ##.## ##..# #...# #...# #...# #...# #.... ..#.. #...# #...# #...# .#.#. .#.#. ...#.
  ..#.. ....# ###.. #.... #.#.# #.#.# #...# ####. #.#.# ####. .###. ..#.. #...# #...# #.#.# ..#.. ..#.. ..#..
  ..#.. #...# #..#. #.... #...# #..## #...# #.... #..#. #..#. ....# ..#.. #...# .#.#. ##.## .#.#. ..#.. .#...
  .###. .###. #...# ##### #...# #...# .###. #.... .##.# #...# ####. ..#.. .###. ..#.. #...# #...# ..#.. #####]]

local letters, row = {}, 0
for line in LETTERS:gmatch("[^\n]+") do
  for column in line:gmatch("()#") do letters[#letters + 1] = svg.box(column - 3, row + row // 5, 1, 1, "#fff") end
  row = row + 1
end
svg.save("pocket/letters.png", 108, 12, letters)
