-- A frog runs and jumps from sign to sign, catching flies. How it moves is in lib/hopper.lua.
game { title = "Platformer", size = { 400, 400 }, tick_rate = 60, pixels_per_metre = 360, assets = "platformer" }
game { goal = "finished" }

local hopper, pond = require "lib.hopper", require "lib.pond"

local LEVELS, NEXT = { "meadow", "pond", "tower" }, { meadow = "pond", pond = "tower" }
local first_level = tunable("start_in", "meadow", { choices = LEVELS, help = "The level that a restart begins with" })
hopper.tune {}

preset("forgiving", { coyote_ms = 100, buffer_ms = 120 })
preset("snappy", { run_speed = 3.4, jump = -12, gravity = 0.56, acceleration = 0.5, braking = 0.6, coyote_ms = 90,
  buffer_ms = 110, jump_cut = 0.55, fall_gravity = 1.7 })
preset("icy", { run_speed = 3.4, acceleration = 0.08, braking = 0.04, air_control = 0.5 })
preset("floaty", { jump = -7, gravity = 0.16, jump_cut = 0.5 })
preset("acrobat", { run_speed = 3, jump = -12, gravity = 0.7, double_jump = true })

action("left", { "left", "a", "pad_left" })
action("right", { "right", "d", "pad_right" })
action("jump", { "space", "up", "w", "pad_a" })

local hero = hopper.body("hero", {
  x = 50, y = 250, size = { 15, 20 }, left_wall = 7.5, player = true, hits = { "fly", "sign" }, sprite = "frog.png",
  z = 1,
  fields = { safe = false },
})
kind("brick", { size = 20, solid = true, sprite = "tiles.png", frame = 3 })
kind("fly", { size = 16, frozen = true, sprite = "fly.png" })
kind("sign", { size = { 28, 32 }, hit_size = { 8, 32 }, frozen = true, sprite = "sign.png" })
camera { follow = hero, slack = { 24, 165 } }

local legend = pond.legend { ["@"] = "hero", o = "fly", [">"] = "sign" }

map("meadow", { y = 240, legend = legend, rows = [[
  ..@...............>.
  """"""""""""""""""""
  %%%%%%%%%%%%%%%%%%%%
  %%%%%%%%%%%%%%%%%%%%
  %%%%%%%%%%%%%%%%%%%%
  %%%%%%%%%%%%%%%%%%%%
  %%%%%%%%%%%%%%%%%%%%
  %%%%%%%%%%%%%%%%%%%%
]] })

map("pond", { y = 100, legend = legend, rows = [[
  .....................o....................................o.o...........
  ........................................................=====...........
  ...................#####...............o................................
  ..........o.....................................o.......................
  ......................................===...........===.................
  .........###...............o...................###......................
  ..........................===...........................................
  ..................................===.......................o...........
  ....................""""...................###.............###..........
  ...............o....%%%%.......o........................................
  ..@.................%%%%..............................................>.
  """"""""""""""..""""%%%%"""""...."""""""........."""""""........""""""""
  %%%%%%%%%%%%%%~~%%%%%%%%%%%%%~~~~%%%%%%%~~~~~~~~~%%%%%%%~~~~~~~~%%%%%%%%
  %%%%%%%%%%%%%%ww%%%%%%%%%%%%%wwww%%%%%%%wwwwwwwww%%%%%%%wwwwwwww%%%%%%%%
  %%%%%%%%%%%%%%ww%%%%%%%%%%%%%wwww%%%%%%%wwwwwwwww%%%%%%%wwwwwwww%%%%%%%%
]] })

map("tower", { y = -260, legend = legend, rows = [[
  ..........>.........
  ........#####.......
  ....................
  ..o.................
  ....===........o....
  ....................
  ....................
  ........====........
  ..................o.
  ....................
  ..............####..
  ....................
  .o..................
  ........====........
  ....................
  ....................
  #####...............
  ...........o........
  ....................
  .......====......o..
  ....................
  ....................
  .............#######
  ..o.................
  ....................
  .......====.........
  ....................
  ....................
  ..####..............
  ...............o....
  .........@..........
  """"""""""""""""""""
  %%%%%%%%%%%%%%%%%%%%
]] })

local function enter(name)
  for _, brick in ipairs(bodies "brick") do brick:remove() end
  if name == "meadow" then spawn("brick", { x = 210, y = 160 }) end -- it is off the grid of the tiles
  hero.vx, hero.vy, hero.right_wall, hero.safe = 0, 0, map(name).width - 7.5, false
  map(name):enter()
  for _, sign in ipairs(NEXT[name] and bodies "sign" or {}) do sign.hit_height = 2000 end -- so no jump clears it
end

local function onward()
  sound "onward.wav"
  if NEXT[map().name] then enter(NEXT[map().name]) else go "finished" end
end

-- A frog that falls in the water goes back to the last firm ground.
local function keep_dry()
  local level = map()
  if level:tile(hero.x - 12, hero.y + 11) == '"' and level:tile(hero.x + 12, hero.y + 11) == '"' then
    hero.safe = hero.on_floor and { hero.x, hero.y } or hero.safe
  elseif hero.y > 360 and hero.safe and not hero.on_floor and level:tile(hero.x, 350) == "~" then
    sound "splash.wav"
    burst("splash", hero.x, 350)
    hero.x, hero.y, hero.vx, hero.vy = hero.safe[1], hero.safe[2], 0, 0
  end
end

state("playing", {
  round = true,
  enter = function()
    reset()
    enter(first_level)
  end,
  jump = function() hopper.press(hero) end,
  tick = function()
    keep_dry()
    hopper.move(hero, held "left", held "right", held "jump")
    if hero.way ~= 0 then hero.flip_x = hero.way < 0 end
  end,
  hit = function(_, what, other)
    if what == "fly" then
      game.score = game.score + 1
      sound "gulp.wav"
      burst("catch", other)
      other:remove()
    elseif what == "sign" then
      onward()
    elseif what == "floor" and hero.stood_at ~= game.tick then
      sound "land.wav"
      burst("dust", hero.x, hero.y + 10)
    end
  end,
  jumped = function() sound "jump.wav" end,
})

state("finished", {
  enter = function() hero.vx = 0 end,
  jump = function()
    if game.state_ms >= 500 then go "playing" end
  end,
})

-- The look

sprite("fly.png", { frames = 2, fps = 12 })
burst("catch", { count = 8, speed = 2, size = 4, life_ms = 350, color = "#ffe680" })
burst("dust", { count = 6, speed = 1.2, direction = -math.pi / 2, spread = 3, size = 4, life_ms = 250,
  color = "#fffc" })
burst("splash", { count = 14, speed = 4, direction = -math.pi / 2, spread = 1, gravity = 0.1, size = 5,
  color = "#d8f3fb" })

local function write(text, x, y, size, align)
  draw.text(text, x, y, { size = size, align = align or "centre", font = "bold", color = "#fff6e0",
    outline = "#3b2a32" })
end

on("draw", function()
  hopper.pose(hero)
  if game.state == "finished" then
    write(("You caught %d flies"):format(game.score), 200, 60, 26)
    write("Jump to play again", 200, 92, 15)
  elseif map().name ~= "meadow" then
    draw.image("fly.png", 20, 20, { width = 24, frame = 1 })
    write(game.score, 36, 21, 18, "left")
  else
    write("To the pond", 392, 205, 15, "right")
    write("Arrows run, Space jumps", 200, 370, 15)
  end
end)
