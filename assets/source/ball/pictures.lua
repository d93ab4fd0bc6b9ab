-- The ball and the bench that it bounces on. The game is small and is shown large, so these are finer than usual.
local svg = require "lib.svg"

svg.save("ball/ball.png", 10, 10, {
  svg.dot(5, 5, 5, "#d9691f"),
  svg.inside(svg.dot(5, 5, 5), svg.dot(4.3, 4.2, 4.7, "#ffab3d")),
  svg.dot(3.4, 3.1, 1.3, "#fff1cf"),
}, 8)

math.randomseed(6)
svg.save("ball/bench.png", 200, 45, {
  svg.blend(0, "#c08a52", 45, "#8a5a33", svg.box(0, 0, 200, 45)),
  svg.wrapped(200, svg.times(14, function(i)
    local path = ("M%d %gq25 %d 50 0t50 0"):format(math.random(200), 6 + i * 2.7, math.random(-2, 2))
    return svg.pen(path, "#5e3d2b30", 0.7)
  end)),
  svg.box(0, 0, 200, 3, "#edc48c"),
  svg.box(0, 3, 200, 1.5, "#5e3d2b40"),
}, 3)
