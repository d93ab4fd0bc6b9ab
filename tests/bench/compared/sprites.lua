-- Sprites that bounce about the window, from the peers' picture, which tests/bench/compare puts beside it.
game { title = "Sprites", size = { 800, 600 }, background = "#1a1a26", pixelated = true }

local count = tunable("count", 10000, { min = 1, max = 100000, step = 1 })
local turning = tunable("turning", false)

sprite("atlas16.png", { frames = 4 })

local mote = kind("mote", {
  size = { 16, 16 }, sprite = "atlas16.png", bounce = 1, left_wall = 8, right_wall = 792, ceiling = 8, floor = 592,
})

state("main", {
  enter = function()
    for i = 1, count do
      local vx, vy = lerp(-3, 3, random()), lerp(-3, 3, random())
      spawn(mote, {
        x = lerp(8, 792, random()), y = lerp(8, 592, random()), vx = vx, vy = vy, frame = i % 4 + 1,
        angle = turning and i or 0, spin = turning and vx * 0.05 or 0,
      })
    end
  end,
})
