-- Tweens, hit-stop, blending, groups, and the pitch, pan and fades of sound.
local t = require "support"
local play = require "support.play"
local scene = require "support.scene"

local RED, BLACK = "#ff0000", "#000000"
local TWEEN = 'game { tick_rate = 100 }\nlocal tween = require "lib.tween"\nlocal box = body("box", {})\n'

t.case("a tween reaches its goals exactly, and then calls back once", function()
  t.equal(play.printed(TWEEN .. [[
    on("enter", function() tween(box, 40, { x = 8, color = "#000" }, "linear", function() print "end" end) end)
    on("tick", function() print(box.x, box.color) end)]], 5),
    { "2.0 #bfbfbf", "4.0 #808080", "6.0 #404040", "end", "8.0 #000000", "8.0 #000000" })
end)

t.case("every easing goes from 0 to 1 without a jump", function()
  t.equal(play.printed(TWEEN .. [[
    local count = 0
    for name, ease in pairs(tween.ease) do
      assert(math.abs(ease(0)) < 1e-3 and math.abs(ease(1) - 1) < 1e-3, name)
      for i = 1, 1000 do assert(math.abs(ease(i / 1000) - ease((i - 1) / 1000)) < 0.02, name) end
      count = count + 1
    end
    print(count)]], 1), { "19" })
end)

t.case("a tween ends at a reset, with its body, or when another takes its field", function()
  t.equal(play.printed(TWEEN .. [[
    local plain, dot = { a = 0, b = 0 }, kind("dot", {})
    on("tick", function()
      if game.tick == 1 then
        tween(plain, 100, { a = 10, b = 10 }, "linear")
        tween(plain, 10, { b = -1 })
        local gone = spawn(dot)
        tween(gone, 50, { x = 5 }, nil, error)
        gone:remove()
      end
      if game.tick == 4 then reset() end
      if game.tick == 9 then print(plain.a, plain.b) end
    end)]], 9), { "3.0 -1" })
end)

t.case("the score and the pipes can be tweened too", function()
  t.equal(play.printed([[extends "flappy"
    local tween = require "lib.tween"
    on("enter", function()
      tween(game, 20, { score = 5 })
      tween(pipes, 20, { speed_scale = 2 }, nil, function() print(game.score, pipes.speed_scale) end)
    end)]], 3), { "5 2.0" })
end)

t.case("a wrong tween is refused at the line that asked", function()
  t.matches(play.refusal(TWEEN .. 'on("enter", function() tween(box, 9, { x = 1 }, "fast") end)'),
    "game.lua:4: no easing is named 'fast'")
  t.contains(play.refusal(TWEEN .. 'on("enter", function() tween({}, 9, { x = 1 }) end)'), "'x' would go from nil to 1")
end)

local SCENE = [[
  game { tick_rate = 100 }
  local word = "%s"
  local function scene(name)
    print(game.tick, name)
    wait(30)
    print(game.tick, word)
    wait()
    print(game.tick, "last")
  end
  on("tick", function()
    if game.tick == 1 then after(10, scene, "first") end
    %s
  end)]]

t.case("a timer's function can wait, through a reload", function()
  t.write("new.lua", SCENE:format("new", ""))
  t.write("input.txt", "4 reload new.lua")
  local lines = play.printed(SCENE:format("old", ""), 9, "--input", "input.txt")
  t.equal({ lines[1], lines[#lines - 1], lines[#lines] }, { "2 first", "5 new", "6 last" })
end)

t.case("cancel and reset stop a function that is waiting, and cancel stops no other", function()
  t.equal(play.printed(SCENE:format("", 'if game.tick == 3 then after(10, print, "other") cancel(scene) end'), 9),
    { "2 first", "other" })
  t.equal(play.printed(SCENE:format("", "if game.tick == 3 then reset() end"), 9), { "2 first" })
end)

t.case("cancel finds a function that has been edited since its timer was set", function()
  local script = [[game {}
    local function ring() print "%s" end
    on("tick", function()
      if game.tick == 1 then after(100, ring) after(100, print, "other") cancel(function() end) end
      if game.tick == 5 then cancel(ring) end
    end)]]
  t.write("new.lua", script:format "new")
  t.write("input.txt", "3 reload new.lua")
  local lines = play.printed(script:format "old", 9, "--input", "input.txt")
  t.equal(lines[#lines], "other")
  t.lacks(table.concat(lines, "\n") .. "\n", "new\n")
end)

t.case("any coroutine can wait, a handler is told that it cannot, and a later error has its line", function()
  t.equal(play.printed([[game {}
    on("enter", function() coroutine.wrap(function() wait(50) print(game.tick) end)() end)]], 5), { "3" })
  t.contains(play.refusal 'on("tick", function() wait(5) end)', "wait works only in a coroutine")
  t.contains(play.refusal 'game {} on("enter", function() after(0, function()\nwait()\nerror "late" end) end)',
    "game.lua:3: late")
end)

t.case("a hit-stop holds bodies, timers and tick handlers, and lets presses through", function()
  t.write("input.txt", "3 jump")
  t.equal(play.printed([[
    game { tick_rate = 100 }
    action("jump", { "space" })
    local box = body("box", { vx = 1 })
    on("enter", function() after(30, "ring") end)
    on("ring", function() print("ring", game.tick) end)
    on("jump", function() print("jump", game.tick) end)
    on("tick", function()
      print(game.tick, box.x)
      if game.tick == 1 then hit_stop(30) end
    end)]], 6, "--input", "input.txt"), { "1 0.0", "jump 3", "5 1.0", "ring 6", "6 2.0" })
end)

t.case("a body has an opacity, a scale each way, and can add its light", function()
  local box = 'body("%s", { x = 50, y = 50, size = 10, color = "%s", %s })\n'
  t.equal(scene.shot(box:format("a", RED, "scale = 2, scale_x = 3, scale_y = 0.5")):count(RED, { 20, 45, 60, 10 }), 600)
  t.equal(scene.shot(box:format("a", RED, "opacity = 0.5")):count "#800000", 100)
  t.equal(scene.shot(box:format("a", RED, "") .. box:format("b", "#00ff00", "additive = true")):count "#ffff00", 100)
end)

t.case("a script's own field may have the name of a newer one of Pipit's", function()
  t.equal(play.printed([[
    local ghost = kind("ghost", { fields = { opacity = "thin", animation = 3, animation_done = 0 } })
    on("tick", function()
      local one = spawn(ghost, { animation = { "mine" } })
      one.animation_done = 7
      print(one.opacity, one.animation[1], one.animation_done)
    end)]], 1), { "thin mine 7" })
end)

t.case("so may its own global", function()
  t.equal(play.printed('on("tick", function() wait = (wait or 0) + 1 print(wait) end)', 2), { "1", "2" })
end)

t.case("groups move, turn, scale and fade what is in them, from the inside out", function()
  local image = scene.drawn [[
    draw.group({ x = 50, y = 50, angle = math.pi / 2 }, function()
      draw.group({ x = 10, scale = 2 }, function() draw.rect(0, 0, 10, 5, "#f00") end)
    end)
    draw.group({ opacity = 0.5, additive = true }, function() draw.rect(45, 70, 20, 5, "#00f") end)]]
  scene.expect(image, { { 41, 61, RED }, { 48, 78, RED }, { 51, 61, BLACK }, { 41, 58, BLACK }, { 46, 72, "#ff0080" } })
end)

-- What the mixer gives the sound card, as lists of left and right samples, from the first sound to the last.
local function heard(script, frames)
  local samples = string.pack("<i2", 8000):rep(4410)
  t.write("game/flat.wav", string.pack("<c4s4", "RIFF", string.pack("<c8s4c4s4", "WAVEfmt ",
    string.pack("<I2I2I4I4I2I2", 1, 1, 44100, 88200, 2, 16), "data", samples)))
  t.write("game/main.lua", "game { size = 32 }\n" .. script)
  local env = { SDL_VIDEODRIVER = "dummy", SDL_AUDIODRIVER = "disk", SDL_DISKAUDIODELAY = "2" }
  t.ok { "game", "--frames", frames, env = env }
  local bytes, left, right = t.read "sdlaudio.raw", {}, {}
  for at = 1, #bytes - 3, 4 do
    local a, b = string.unpack("<i2i2", bytes, at)
    if a ~= 0 or b ~= 0 then left[#left + 1], right[#left + 1] = a, b end
  end
  return left, right
end

t.case("a sound at half the pitch lasts twice as long, on the side that it is panned to", function()
  local left, right = heard([[on("tick", function()
    if game.tick == 2 then sound("flat.wav", { pitch = 0.5, pan = -0.75 }) end
  end)]], 40)
  t.equal({ #left, left[100], right[100] }, { 8820, 8000, 2000 })
end)

t.case("music fades in", function()
  local left = heard('music("flat.wav", { volume = 0.5, fade_ms = 500 })', 50)
  t.between(left[1], 1, 3900)
  t.equal(left[#left], 4000)
end)
