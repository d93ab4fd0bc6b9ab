-- Ember: dash through the dusk and light three lanterns. Try the preset "no juice".
game {
  title = "Ember", size = { 320, 180 }, pixelated = true, background = "#1b1740", goal = "naming", assets = "ember",
}

local fox = require "fox"
local juice = require "juice"
local look = require "look"
local scores = require "scores"
local tween = require "lib.tween"

group "Camera"
local camera_ease = tunable("camera_ease", 0.1, { min = 0.02, max = 1, help = "At 1 the view is fixed to the fox." })
local camera_slack = tunable("camera_slack", 14, { min = 0, max = 80, unit = "px",
  help = "How far the fox goes before the view follows." })

preset("no juice", {
  squash = 0, hit_stop_ms = 0, shake = 0, particles = false, glow = false, pitch_variety = 0,
  camera_ease = 1, camera_slack = 0, coyote_ms = 0, buffer_ms = 0, jump_cut = 1, grip = 1,
})

sprite("spark.png", { frames = 3, fps = 8, size = { 8, 10 } })
sprite("crystal.png", { frames = 3, size = { 10, 12 }, animations = { ready = { 1, 1, 1, 1, 2 }, spent = { 3 } } })
sprite("lantern.png", { frames = 5, animations = {
  dark = { 1 }, catching = { 2, 1, 2, 2, 3, loop = false }, lit = { from = 3, to = 5 },
} })
kind("spark", { sprite = "spark.png" })
kind("crystal", { sprite = "crystal.png", animation = "ready" })
kind("lantern", { sprite = "lantern.png", animation = "dark", z = -1 })

local rooms = {
  { map = map("glade", { file = "glade.tmx" }), hint = "Arrows to run, Z to jump" },
  { map = map("gorge", { file = "gorge.tmx" }), hint = "X to dash, in any direction" },
  { map = map("summit", { file = "summit.tmx" }), hint = "A crystal gives your dash back" },
}
camera { follow = fox.body, ease = camera_ease, slack = camera_slack }
music("dusk.ogg", { volume = 0.6, fade_ms = 1500 })

action("start", { "enter", "pad_start" })

local room, sparks, falls = 1, 0, 0

local function enter_room(number)
  room = number
  rooms[room].map:enter()
  fox.arrive()
end

-- Scenes. Each runs from a timer, so it can wait.

local function opening()
  local lantern = bodies("lantern")[1]
  local view = { x = fox.body.x }
  local pan = tween(view, 1800, { x = lantern.x }, "in_out_sine")
  look.say "The wind has blown the lanterns out."
  while not pan.done do
    camera { x = view.x }
    wait()
  end
  wait(1000)
  camera { follow = fox.body }
  look.say "One small fox still carries a flame."
  wait(2200)
  go "playing"
end

local function light(lantern)
  lantern.animation = "catching"
  while not lantern.animation_done do wait() end
  lantern.animation = "lit"
  juice.light(lantern)
  wait(900)
  if room == #rooms then return go "naming" end
  look.fade(1)
  wait(300)
  enter_room(room + 1)
  look.fade(0)
  go "playing"
end

local function fall()
  falls = falls + 1
  juice.crash(fox.body)
  fox.body.visible, fox.body.frozen = false, true
  wait(400)
  fox.return_to_start()
  go "playing"
end

local touch = {}

function touch.spark(spark)
  sparks, game.score = sparks + 1, game.score + 100
  juice.collect(spark, sparks)
  spark:remove()
end

function touch.crystal(crystal)
  if crystal.animation == "spent" or not fox.refill() then return end
  crystal.animation = "spent"
  juice.refill(crystal)
  after(1500, function()
    if not crystal.removed then crystal.animation = "ready" end
  end)
end

function touch.lantern(lantern)
  game.score = game.score + 500
  if room == #rooms then -- a bonus for speed
    game.score = game.score + math.max(0, 1200 - math.floor(game.round_ms / 100) - 50 * falls)
  end
  go "scene"
  after(0, light, lantern)
end

-- States.

local function draw_progress() look.progress(sparks, room, #rooms, rooms[room].hint) end

state("title", {
  enter = function()
    reset()
    sparks, falls = 0, 0
    enter_room(1)
    music("dusk.ogg", { volume = 0.6, fade_ms = 1000 })
  end,
  jump = "opening",
  start = "opening",
  draw = function() look.title(scores.list()) end,
})

state("opening", {
  enter = function()
    music("dusk.ogg", { volume = 1, fade_ms = 2000 })
    after(0, opening)
  end,
  exit = function()
    cancel(opening)
    reset() -- which starts the clock
    enter_room(1)
  end,
  jump = "playing",
  start = "playing",
  draw = look.caption,
})

state("playing", {
  round = true,
  jump = fox.jump,
  dash = fox.dash,
  tick = function()
    fox.move()
    if not fox.is_hurt() then return end
    go "scene"
    after(0, fall)
  end,
  hit = function(_, what, other)
    if touch[what] then touch[what](other) end
  end,
  exit = fox.halt,
  draw = draw_progress,
})

state("scene", { round = true, draw = draw_progress })

state("naming", {
  enter = function()
    game.text = ""
    music("dusk.ogg", { volume = 0.3, fade_ms = 1000 })
  end,
  tick = function() game.text = scores.shorten(game.text) end,
  start = function()
    scores.add(game.text, game.score)
    go "title"
  end,
  exit = function() game.text = false end,
  draw = function() look.naming(sparks, falls) end,
})

require "checks"
