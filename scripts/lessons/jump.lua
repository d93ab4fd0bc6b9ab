-- Building a jump, one bug at a time. Each switch below is one line of a real game.
game { title = "Building a jump", size = { 400, 400 }, assets = "platformer" }
game { pixels_per_metre = 60 } -- so that a pixel in a tick is a metre in a second

local pond = require "lib.pond"

local run_speed = tunable("run_speed", 2, { label = "Running speed", min = 0, max = 6, step = 0.5, unit = "m/s" })
local jump = tunable("jump", 12, { label = "Jumping speed", min = 0, max = 20, step = 1, unit = "m/s" })
local stops = tunable("stops", true, { help = "Letting go of a key sets the speed to 0" })
local falls = tunable("falls", true, { help = "Gravity acts in the air" })
local needs_ground = tunable("needs_ground", true, { help = "A jump works only while standing" })
local looks_down = tunable("looks_down", true, { help = "Every tick checks that there is still ground underfoot" })

action("left", { "left", "a", "pad_left" })
action("right", { "right", "d", "pad_right" })
action("jump", { "space", "up", "w", "pad_a" })

local hero = body("hero", {
  size = { 30, 40 }, left_wall = 15, right_wall = 385, floor = 340, player = true, sprite = "frog.png",
  fields = { standing = true },
})

map("bank", { y = 280, tile_size = 40, legend = pond.legend { ["@"] = "hero" }, rows = [[
  ..........
  @....##...
  """"""""""
]] })

on("left", function() hero.vx, hero.flip_x = -run_speed, true end)
on("right", function() hero.vx, hero.flip_x = run_speed, false end)

on("release", function()
  if stops then hero.vx = (held "right" and run_speed or 0) - (held "left" and run_speed or 0) end
end)

on("jump", function()
  if needs_ground and not hero.standing then return end
  hero.vy, hero.standing = -jump, false
  sound "jump.wav"
end)

on("hit", function(_, what)
  if what == "floor" then hero.standing = true end
end)

on("tick", function()
  if looks_down and not hero.on_floor then hero.standing = false end
  hero.gravity = falls and not hero.standing and 0.6 or 0
end)

-- The look

sprite("frog.png", { size = 52 })

on("draw", function()
  hero.frame = not hero.standing and (hero.vy < 0 and 4 or 5) or hero.vx == 0 and 1 or 2 + game.tick // 8 % 2
  pond.show_keys()
end)

lesson {
  seconds = 2.5, overlays = { "trail" }, graphs = { "height" },
  {
    title = "It cannot stop",
    text = "Pressing a key sets the frog's speed. The key is let go after half a second, and the frog runs on.",
    values = { stops = false }, presses = { { 0.4, "right", 0.5 } }, graphs = { "speed_across" },
    seconds = 1.6, sliders = { "stops", "run_speed" },
    question = {
      ask = "What did we forget?", values = { stops = true },
      answer = "A rule for letting go: set the speed back to 0.",
    },
  },
  {
    title = "It flies away",
    text = "Jumping sets an upward speed, just as running sets a sideways one.",
    values = { falls = false }, presses = { { 0.4, "jump", 0.15 } }, seconds = 1.5, speed = 0.5,
    sliders = { "falls", "jump" },
    question = {
      ask = "Why does it never come down?", values = { falls = true },
      answer = "Nothing changes that speed. Gravity must add to it in every tick in the air.",
    },
  },
  {
    title = "Endless jumps",
    text = "Now it comes down, unless the key is pressed again and again.",
    values = { needs_ground = false }, sliders = { "needs_ground", "jump" },
    presses = { { 0.3, "jump", 0.15 }, { 0.8, "jump", 0.15 }, { 1.3, "jump", 0.15 } },
    question = {
      ask = "What must be true before a jump?", values = { needs_ground = true },
      answer = "It must be standing. Remember that when it lands, and forget it when it jumps.",
    },
  },
  {
    title = "It walks on air",
    text = "It jumps on to the bricks, and keeps going.",
    values = { looks_down = false }, seconds = 3.2, sliders = { "looks_down", "run_speed" },
    presses = { { 0.1, "right", 2.8 }, { 1.1, "jump", 0.15 } },
    question = {
      ask = "Why does it not fall off the end?", values = { looks_down = true },
      answer = "Only a jump made it forget that it was standing. It must look down every tick.",
    },
  },
  {
    title = "Four bugs later",
    text = "Arrows run and Space jumps. Switch a fix off, and have someone name the bug from how it plays.",
    seconds = 0, graphs = {}, sliders = { "stops", "falls", "needs_ground", "looks_down" },
  },
}
