-- The scene that the peers' Flappy draws, from their pictures, which tests/bench/compare puts beside it.
game { title = "Scene", size = { 480, 720 }, pixelated = true }

local GRAVITY, REACH = 0.42, 9

layer("sky", { image = "sky.png" })
layer("hills", { image = "hills.png", bottom = 0, height = 200, parallax = 0.3 })
layer("ground", { image = "ground.png", bottom = 0, height = 24, parallax = 1, over = "pipes" })
sprite("bird.png", { frames = 3, fps = 10 })

local bird = body("bird", {
  x = 120, y = 302.4, size = { 24, 24 }, hit_scale = 0.75, gravity = GRAVITY, max_fall = 11, floor = 708,
  player = true, sprite = "bird.png",
})

pipes {
  width = 78, first_x = 600, sprite = "pipe.png",
  curve = function(score)
    local d = clamp(score / 30, 0, 1)
    return { gap = lerp(190, 140, d), speed = lerp(2.2, 3.4, d), spacing = lerp(250, 210, d) }
  end,
  place = function(pipe) pipe.gap_y = lerp(0.6 * pipe.gap, 720 - 0.6 * pipe.gap, random()) end,
}

local function next_pipe()
  for _, pipe in ipairs(pipes) do
    if pipe.x + pipe.width >= bird.x - REACH then return pipe end
  end
end

on("tick", function()
  local pipe = next_pipe()
  if bird.y + bird.vy + GRAVITY + REACH > pipe.gap_y + pipe.gap / 2 then bird.vy = -7.6 end
  bird.angle = bird.vy * 0.08
end)
on("pass", function() game.score = game.score + 1 end)
on("hit", function() reset() end)
on("draw", function() draw.text(game.score, 240, 64, { size = 40, align = "centre" }) end)
