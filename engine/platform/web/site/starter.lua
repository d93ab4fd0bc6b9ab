-- A game of your own. Change anything, then press Ctrl+S.
game { title = "My game", size = { 640, 480 }, background = "#1d2b45" }

local gravity = tunable("gravity", 0.4, { min = 0, max = 2, step = 0.05 })
local jump = tunable("jump", 9, { min = 0, max = 20, step = 0.5 })

local ball = body("ball", {
  x = 320, y = 100, size = 40, shape = "circle", color = "#ffbe4d",
  gravity = gravity, floor = 420, ceiling = 20, bounce = 0.6,
})

action("jump", { "space", "mouse_left" })
on("jump", function() ball.vy = -jump end)

on("draw", function()
  draw.rect(0, 440, 640, 40, "#4fd6a3")
  draw.text("Click, or press Space", 320, 40, { align = "centre" })
end)
