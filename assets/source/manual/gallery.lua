-- The pictures of Flappy and the gallery in docs/images/. They are screenshots, so this needs build/pipit and
-- ImageMagick.
local output = require "lib.output"

-- A bot's score never counts as a best, so this mod flies the round that ends on the card.
local PILOT = [[
on("tick", function()
  local bird = body "bird"
  if game.state == "ready" then event "flap" end
  if game.score < 34 then bird.y, bird.vy = pipes[pipes[1].x + pipes[1].width > 100 and 1 or 2].gap_y, 0 end
end)
]]

-- `rows` lists each row's shots, as the arguments of `pipit sim`.
local function save(name, height, rows)
  local steps, layout = { [[shots=$(mktemp -d) && trap 'rm -r "$shots"' EXIT && cat > "$shots/pilot.lua"]] }, {}
  for row, shots in ipairs(rows) do
    for column, shot in ipairs(shots) do
      steps[#steps + 1] = ('../../build/pipit sim %s --screenshot "$shots/%d%d.png"'):format(shot, row, column)
    end
    layout[row] = ([[\( "$shots"/%d?.png -resize x%d -border 3 +append \)]]):format(row, height)
  end
  steps[#steps + 1] = "convert -background none -bordercolor none " .. table.concat(layout, " ")
    .. ' -gravity center -append -depth 8 "$file" && optipng -quiet -strip all "$file"'
  output.write("../docs/images/" .. name, PILOT, table.concat(steps, " && "))
end

save("flappy.png", 420, { {
  "flappy --ticks 20",
  "flappy --bot expert --seed 3 --ticks 1378",
  [[flappy --seed 3 --ticks 3300 --mod "$shots/pilot.lua"]],
} })

save("gallery.png", 250, {
  {
    "classic --bot perfect --ticks 1500",
    "pocket --bot perfect --ticks 330",
    "moving --ticks 20",
    "coins --bot perfect --ticks 1200",
  },
  {
    "flip --bot perfect --ticks 1030",
    "duo --ticks 20",
    "shooter --bot perfect --ticks 420",
    "night --bot perfect --ticks 700",
    "daily --ticks 20",
  },
})
