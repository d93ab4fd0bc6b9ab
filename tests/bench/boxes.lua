-- Boxes of 8 by 8, one to each 32 by 32 of the world, bounce between its edges. Every tick counts the pairs that meet.
local count = tunable("count", 10000, { min = 2, max = 100000, step = 1000 })
local side = math.floor(math.sqrt(count) * tunable("spread", 32, { min = 0, max = 64,
  help = "0 piles them in one spot" }))
local told = tunable("told", false, { help = "Count with a hit handler, which is called twice for each pair" })

game { title = "Boxes", size = { 800, 800 } }

local box = kind("box", {
  size = 8, hits = "box", bounce = 1, left_wall = 0, right_wall = side, ceiling = 0, floor = side,
})

local playing = state("playing", {
  enter = function()
    for _ = 1, count do
      spawn(box, { x = random() * side, y = random() * side, vx = random() * 4 - 2, vy = random() * 4 - 2 })
    end
  end,
})

if told then
  playing.hit = function(_, what)
    if what == "box" then game.score = game.score + 0.5 end
  end
else
  playing.tick = function() game.score = game.score + (box:touching(box) or 0) end
end
