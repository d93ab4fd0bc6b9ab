-- Two frogs, a net and a ball: first to 7. They move as the platformer's frog does.
game { title = "Volley", size = { 640, 400 }, tick_rate = 60, pixels_per_metre = 80, assets = "volley" }

local hopper = require "lib.hopper"

local usual_players = tunable("players", 1, { min = 0, max = 2, step = 1, help = "The computer plays for the rest" })
local points = tunable("points", 7, { min = 1, max = 21, step = 1, help = "The score that wins" })
local slip = tunable("slip", 26, { min = 0, max = 60, step = 2, unit = "px", help = "How far the computer misjudges" })
group "Ball"
local fall = tunable("ball_gravity", 0.18, { min = 0.06, max = 0.5, step = 0.02, unit = "px/tick²" })
local lift = tunable("hit_speed", 8.4, { min = 5, max = 14, step = 0.2, unit = "px/tick", help = "Off a frog's head" })
local heat = tunable("heat", 0.03, { min = 0, max = 0.1, step = 0.01,
  help = "Each hit of a rally is this much faster" })
local bounce = tunable("bounce", 0.8, { min = 0, max = 1, step = 0.05, help = "Off the net and the walls" })
hopper.tune { run_speed = 4.2, jump = -10, gravity = 0.5, acceleration = 0.9, braking = 0.9, buffer_ms = 100 }

preset("gentle", { ball_gravity = 0.12, hit_speed = 6.8, heat = 0.01, slip = 36 })
preset("fierce", { ball_gravity = 0.24, hit_speed = 9.8, slip = 12, run_speed = 5 })

action("left", { "a", "pad1_left" })
action("right", { "d", "pad1_right" })
action("jump", { "w", "space", "pad1_a" })
action("left2", { "left", "pad2_left" })
action("right2", { "right", "pad2_right" })
action("jump2", { "up", "pad2_a" })

local NET, SAND, HEAD = 320, 360, 298 -- HEAD is where the ball's centre meets a standing frog

local function frog(name, x, side)
  hopper.body(name, { x = x, y = SAND - 24, size = 48, shape = "circle", floor = SAND - 24, sprite = name .. ".png" })
  return body(name, {
    left_wall = side < 0 and 24 or NET + 30, right_wall = side < 0 and NET - 30 or 616, flip_x = side > 0,
    layer = "frog", player = side < 0, fields = { side = side, home = x, points = 0, misjudged = 0, leaps = false },
  })
end

local blue, orange = frog("blue", 130, -1), frog("orange", 510, 1)
body("net", { x = NET, y = SAND - 45, size = { 12, 130 }, shape = "circle", solid = true, visible = false })
local ball = body("ball", {
  x = 140, y = 170, size = 28, shape = "circle", frozen = true, step = "exact", gravity = fall, hits = "frog", z = 1,
  bounce = bounce, floor = SAND - 14, left_wall = 14, right_wall = 626, sprite = "ball.png", scale = 30 / 28,
  player = true, fields = { touches = 0, touched_at = 0 },
})

local players, server = usual_players, blue

-- The computer stands just behind where the ball will come down, and sometimes leaps to meet it.
local function think(me)
  local ticks = (math.sqrt(math.max(ball.vy ^ 2 + 2 * fall * (HEAD - ball.y), 0)) - ball.vy) / fall
  local lands = ball.x + ball.vx * ticks
  local wall = clamp(lands, ball.left_wall, ball.right_wall)
  lands = wall - (lands - wall) * bounce
  local mine = (lands - NET) * me.side > 0
  local off = (mine and lands + me.side * 12 + me.misjudged or me.home) - me.x
  return off < -5, off > 5, mine and me.leaps and ball.vy > 0 and ticks < 20 and math.abs(ball.x - me.x) < 45
end

local function steer(me, left, right, jump)
  if jump then hopper.press(me) end
  hopper.move(me, left, right, true)
end

local function play()
  local alone = players == 1 -- one player may use either set of keys
  local function holds(name) return held(name) or alone and held(name .. "2") end
  if players == 0 then steer(blue, think(blue)) else hopper.move(blue, holds "left", holds "right", holds "jump") end
  if players < 2 then
    steer(orange, think(orange))
  else
    hopper.move(orange, held "left2", held "right2", held "jump2")
  end
end

on("jump", function() hopper.press(blue) end)
on("jump2", function() hopper.press(players == 2 and orange or blue) end)
on("jumped", function() sound "jump.wav" end)

-- The ball leaves away from the frog's middle, and always upward. From a leap it goes flatter and faster.
local function strike(by)
  local across = clamp((ball.x - by.x) / 38, -1, 1) * 0.7 - by.side * 0.25
  local pace = lift * (1 + heat * math.min(ball.touches, 20))
  ball.vx = across * pace * (by.on_floor and 0.85 or 1.25) + by.vx * 0.15
  ball.vy = -lift * (by.on_floor and 1 or 0.6)
  ball.touches, ball.touched_at = ball.touches + 1, game.tick
  for _, me in ipairs { blue, orange } do
    me.misjudged, me.leaps = (2 * random() - 1) * slip * (1 + ball.touches / 8), random() < 0.35
  end
  sound "hit.wav"
  burst("hit", ball)
end

local function start()
  reset()
  server = blue
  go "serve"
end

local function switch_players() players = players % 2 + 1 end

state("title", {
  tick = function()
    if players == 0 then start() end
  end,
  jump = start, jump2 = start, left = switch_players, right = switch_players, left2 = switch_players,
  right2 = switch_players,
})

state("serve", {
  round = true,
  enter = function()
    ball.x, ball.y, ball.vx, ball.vy = server.home - server.side * 12, 170, 0, 0
    ball.frozen, ball.touches = true, 0
    blue.x, orange.x, blue.misjudged, orange.misjudged = blue.home, orange.home, 0, 0
    after(900, "rally")
  end,
  tick = play,
})

state("rally", {
  round = true,
  enter = function() ball.frozen = false end,
  tick = play,
  hit = function(who, what, other)
    if who ~= ball then return end
    if what == "floor" and not other then
      go "point"
    elseif what ~= "blue" and what ~= "orange" then
      sound "knock.wav"
    elseif game.tick - ball.touched_at > 12 then
      strike(other)
    end
  end,
})

state("point", {
  round = true,
  enter = function()
    server = ball.x < NET and orange or blue
    server.points = server.points + 1
    game.score, ball.vx, ball.vy = blue.points, ball.vx / 3, ball.vy / 2
    sound "point.wav"
    burst("sand", ball.x, SAND)
    after(1100, server.points >= points and "over" or "serve")
  end,
  tick = play,
})

state("over", {
  enter = function() sound "win.wav" end,
  tick = function()
    steer(server, false, false, true)
    steer(server == blue and orange or blue, false, false, false)
  end,
  jump = function()
    if game.state_ms >= 800 then go "title" end
  end,
})
state("over").jump2 = state("over").jump

game { goal = function() return blue.points >= points end }

bot(function()
  local left, right, jump = think(blue)
  return { left = left and game.state ~= "title", right = right and game.state ~= "title" },
    (jump or game.state == "title") and "jump"
end)

-- The look

local CREAM, GOLD, COLORS = "#fff6e0", "#ffc94d", { blue = "#7cc8ff", orange = "#ffb066" }

layer("beach", { image = "beach.png" })
sprite("blue.png", { frames = 5, size = 62 })
sprite("orange.png", { frames = 5, size = 62 })
burst("hit", { count = 6, speed = 3, size = 5, life_ms = 220, color = "#fff" })
burst("sand", { count = 16, speed = 4, direction = -math.pi / 2, spread = 2, gravity = 0.12, size = 5,
  color = "#d9ac68" })

local function write(text, x, y, size, color)
  draw.text(text, x, y, { size = size, align = "centre", font = "bold", color = color or CREAM, outline = "#3b2a32" })
end

on("backdrop", function()
  for _, thing in ipairs { blue, orange, ball } do
    local x, y = draw.position(thing)
    local width = thing.width * clamp(1 - (SAND - y) / 900, 0.4, 1)
    draw.rect(x - width / 2, SAND - 3, width, 7, { color = "#8a5a3350", radius = 3.5 })
  end
  draw.image("net.png", NET, SAND - 55, { width = 12 })
end)

on("draw", function()
  hopper.pose(blue)
  hopper.pose(orange)
  ball.angle, ball.visible = draw.position(ball) / 30, game.state ~= "title"
  if ball.y < -14 then draw.polygon({ ball.x, 3, ball.x - 7, 14, ball.x + 7, 14 }, "#3b2a32") end
  if game.state ~= "title" then
    draw.rect(NET - 72, 10, 144, 52, { color = "#24344fd0", radius = 14 })
    write(blue.points, NET - 40, 36, 38, COLORS.blue)
    write(orange.points, NET + 40, 36, 38, COLORS.orange)
  end
end)

state("title").draw = function()
  draw.image("title.png", NET, 80, { width = 280 })
  write(players == 2 and "‹  Two players  ›" or "‹  One player  ›", NET, 160, 24, GOLD)
  write("Jump to start", NET, 196, 17)
  local on_sand = { size = 15, align = "centre", font = "bold", color = "#3b2a32" }
  draw.text(players == 2 and "A and D run, W jumps" or "Arrows run, Space jumps", blue.home, 382, on_sand)
  draw.text(players == 2 and "Arrows run, Up jumps" or "Computer", orange.home, 382, on_sand)
end

state("over").draw = function()
  write(server == blue and "Blue wins!" or "Orange wins!", NET, 130, 44, COLORS[server.kind])
  write("Jump to play again", NET, 180, 17)
end
