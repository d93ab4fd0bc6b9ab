-- The shipped variants: the figures of classic and pocket, and each other variant's own rule at work.
local t = require "support"

local GALLERY = { "classic", "pocket", "moving", "coins", "flip", "duo", "shooter", "night", "daily" }

-- A mod that carries the players through the middle of each gap, until the score reaches `let_go`.
local RAIL = [[
local let_go = tunable("let_go", 1e6)
on("tick", function()
  if game.state ~= "playing" or game.score >= let_go then return end
  for _, bird in ipairs(bodies()) do
    for _, pipe in ipairs(bird.player and pipes or {}) do
      if pipe.x + pipe.width > bird.x - bird.width then
        bird.y, bird.vy = pipe.gap_y, 0
        break
      end
    end
  end
end)
]]

-- Gives the trace, and what was printed. `options` has `input`, `mod` (a script), `set` and `seed`.
local function play(game, ticks, options)
  options = options or {}
  local command = {
    "sim", game, "--ticks", ticks, "--seed", options.seed or 1, "--trace", "trace.jsonl",
    "--input", t.write("input.txt", options.input or "1 flap\n"), "--mod", t.write("mod.lua", options.mod or ""),
  }
  for _, setting in ipairs(options.set or {}) do table.move({ "--set", setting }, 1, 2, #command + 1, command) end
  local printed = t.ok(command).stderr
  return t.trace "trace.jsonl", printed
end

local function first_tick(trace, test)
  for tick = 1, #trace do
    if test(trace[tick]) then return tick end
  end
end

local function crash_tick(trace) return first_tick(trace, function(now) return now.state == "game_over" end) end
local function tick_of_score(trace, score) return first_tick(trace, function(now) return now.score >= score end) end

-- The tops of the gaps of a long course.
local function gap_tops(game, set)
  local tops = {}
  for i, pipe in ipairs(play(game, 0, { mod = "pipes.count = 300", input = "", set = set })[0].pipes) do
    tops[i] = pipe.gap_y - pipe.gap / 2
  end
  table.sort(tops)
  return tops
end

for _, game in ipairs(GALLERY) do
  t.case(game .. " passes its check, and draws each of its screens", function()
    t.contains(t.ok { "check", game }.stdout, "the first 100 pipes can be flown")
    for ticks, state in pairs { [1] = "ready", [8] = "playing", [400] = "game_over" } do
      local command = { "sim", game, "--ticks", ticks, "--input", t.write("in.txt", "2 flap"), "--screenshot", "a.png" }
      t.equal(t.json(command).state, state)
    end
  end)
end

t.case("classic moves first and then speeds up, with no cooldown or terminal speed", function()
  local trace = play("classic", 200, { input = "1 flap\n3 flap\n" })
  t.equal(trace[0].bodies.bird, { x = 290, y = 262.5, vx = 0, vy = 0 })
  for tick, expected in ipairs { { 258.5, -3.88 }, { 254.62, -3.76 }, { 250.62, -3.88 } } do
    t.near(trace[tick].bodies.bird.y, expected[1])
    t.near(trace[tick].bodies.bird.vy, expected[2])
  end
  t.equal(trace[#trace].bodies.bird.y, 592.5)
  t.equal(crash_tick(trace), 119)
  t.near(play("classic", 200, { mod = 'body("bird").floor = 1e6' })[200].bodies.bird.vy, -4 + 200 * 0.12)
end)

t.case("classic's pipes come every 3 seconds, with gaps anywhere from 100 to 400", function()
  local trace, printed = play("classic", 900, {
    mod = RAIL .. 'print(game.width, game.height, game.tick_rate, pipes.width, table.unpack(body("bird").hit_size))',
  })
  t.matches(printed:gsub("%.0", ""), "800%s+600%s+100%s+52%s+22%s+15")
  t.equal({ trace[0].pipes[1].x, trace[0].pipes[1].gap }, { 800, 120 })
  t.near(trace[300].pipes[2].x, 800, 1e-6)
  t.near(trace[900].pipes[4].x, 800, 1e-6)
  t.equal(tick_of_score(trace, 1), 860) -- 573 px, from the right edge at 852 to the hit box's left at 279
  local tops = gap_tops "classic"
  t.between(tops[1], 100, 110)
  t.between(tops[#tops], 390, 400)
end)

t.case("pocket's flap has no gravity on its tick, and its fall stops speeding up at 10", function()
  local trace = play("pocket", 40)
  local y = 256
  for tick = 1, 32 do
    local speed = math.min(tick - 10, 10)
    y = y + speed
    t.equal({ trace[tick].bodies.bird.y, trace[tick].bodies.bird.vy }, { y, speed }, "tick " .. tick)
  end
  t.equal(crash_tick(trace), 33)
  t.near(trace[40].bodies.bird.y + 12, 0.79 * 512)
end)

t.case("pocket scores at a pipe's centre, and its gaps come in steps", function()
  local trace = play("pocket", 130, { mod = RAIL })
  t.equal({ trace[1].pipes[1].x, trace[1].pipes[2].x, trace[1].pipes[1].gap }, { 384, 528, 100 })
  t.equal(trace[tick_of_score(trace, 1)].pipes[1].x + 26, 74)
  t.equal(tick_of_score(trace, 2) - tick_of_score(trace, 1), 36)
  local function different(tops)
    local list = {}
    for _, top in ipairs(tops) do list[#list + (top == list[#list] and 0 or 1)] = top end
    return list
  end
  t.equal(different(gap_tops "pocket"), { 100, 110, 120, 130, 140, 150, 160, 170 })
  t.equal(#different(gap_tops("pocket", { "gaps=anywhere" })), 300)
end)

t.case("pocket leaves the order of steps and the ceiling open", function()
  local bird = play("pocket", 1, { set = { "order=position_first" } })[1].bodies.bird
  t.equal({ bird.y, bird.vy }, { 247, -8 })
  local input = ""
  for tick = 1, 40 do input = input .. tick .. " flap\n" end
  local function climbed(ceiling) return play("pocket", 40, { input = input, set = { "ceiling=" .. ceiling } })[40] end
  t.equal({ climbed "none".bodies.bird.y, climbed "none".state }, { 256 - 9 * 40, "playing" })
  t.equal({ climbed "solid".bodies.bird.y, climbed "solid".state }, { 12, "playing" })
  t.equal(climbed "deadly".state, "game_over")
end)

t.case("moving's gaps go to and fro, and stay on the screen", function()
  local trace = play("moving", 300, { mod = RAIL, set = { "travel=50" } })
  local start, low, high = trace[0].pipes[1].gap_y, math.huge, 0
  for tick = 1, #trace do
    local pipe = trace[tick].pipes[1]
    low, high = math.min(low, pipe.gap_y), math.max(high, pipe.gap_y)
    for _, any in ipairs(trace[tick].pipes) do t.between(any.gap_y, any.gap / 2, 720 - any.gap / 2) end
  end
  t.near(start - low, 22)
  t.near(high - start, 22)
end)

t.case("coins buy a shield, which takes one crash", function()
  local mod = [[on("tick", function()
    local bird = body "bird"
    if game.tick <= tunable "given" then spawn("coin", { x = bird.x, y = bird.y }) end
  end)
  on("crashed", function() print("bank", saved("bank", 0)) end)]]
  local function fall(coins) return play("coins", 200, { mod = ('tunable("given", %d)\n'):format(coins) .. mod }) end
  local short, enough, printed = fall(4), fall(5)
  local landing = crash_tick(short)
  t.equal(enough[landing].state, "playing")
  t.between(enough[landing].bodies.bird.vy, -12, -8)
  t.between(crash_tick(enough), landing + 30, 200)
  t.matches(printed, "bank%s+5")
end)

t.case("a shield gets through one pipe but not the next", function()
  local mod = 'body("bird").coins = %d; on("tick", function() body("bird").y, body("bird").vy = -50, 0 end)'
  t.equal(play("coins", 500, { mod = mod:format(0) })[500].score, 0)
  local last = play("coins", 500, { mod = mod:format(5) })[500]
  t.equal({ last.score, last.state }, { 1, "game_over" })
end)

t.case("flip turns gravity and the flap over at a violet pipe, and the sky is then deadly", function()
  local options = { mod = RAIL, set = { "flip_every=2", "let_go=2", "wind=1" } }
  local flipped = tick_of_score(play("flip", 450, options), 2)
  options.input = ("1 flap\n%d flap\n"):format(flipped + 3)
  options.mod = RAIL .. 'on("scored", function() pipes.moving = game.score < 2 end)'
  local trace = play("flip", 700, options)
  t.near(trace[flipped + 1].bodies.bird.vy, -0.42)
  t.near(trace[flipped + 3].bodies.bird.vy, 7.18)
  t.equal(trace[crash_tick(trace)].bodies.bird.y, 12)
  t.equal(trace[700].bodies.bird.y, 708)
end)

t.case("flip's gusts last two seconds", function()
  local trace, gusty = play("flip", 700, { mod = RAIL, set = { "speed_end=2.2", "wind=2" } }), 0
  for tick = 2, #trace do
    if math.abs(trace[tick - 1].pipes[1].x - trace[tick].pipes[1].x - 4.4) < 1e-6 then gusty = gusty + 1 end
  end
  t.between(gusty, 117, 120) -- a tick on which a pipe is recycled is not counted
end)

t.case("duo's birds flap apart, and the round lasts until both are down", function()
  local trace = play("duo", 200, { input = "1 flap_blue\n30 flap_blue\n60 flap_blue\n90 flap\n" })
  t.equal(trace[1].bodies.blue.vy, trace[1].bodies.bird.vy)
  t.near(trace[30].bodies.blue.vy, -7.18)
  t.truthy(trace[30].bodies.bird.vy > 0)
  t.equal({ trace[90].bodies.bird.y, trace[90].state }, { 708, "playing" })
  t.equal(trace[crash_tick(trace)].bodies.blue.y, 708)
end)

t.case("duo counts each pipe once, and names the winner", function()
  local mod = RAIL .. [[
    local look = require "lib.flappy_look"
    on("tick", function() if game.tick == 330 then body("bird").y = 900 end end)
    on("crashed", function() print(look.remark()) end)]]
  local trace, printed = play("duo", 800, { mod = mod, set = { "let_go=3" } })
  t.equal(trace[800].score, 3)
  t.contains(printed, "Blue wins by 2")
end)

t.case("shooter's wasps cost points, unless they are shot for one", function()
  local mod = RAIL .. [[
    on("tick", function()
      if game.tick == 2 then spawn("wasp", { x = 400, y = pipes[1].gap_y, vy = 0 }) end
      if game.tick == 2 then game.score = 5 end
    end)]]
  local stung = play("shooter", 200, { mod = mod, set = { "wasps=0" } })[200]
  local shot = play("shooter", 200, { mod = mod, set = { "wasps=0" }, input = "1 flap\n10 shoot\n" })[200]
  t.equal({ stung.state, stung.score }, { "playing", 3 })
  t.equal({ shot.state, shot.score }, { "playing", 6 })
end)

t.case("spent coins, seeds and wasps are cleared away", function()
  local mod = 'on("tick", function() if game.tick == 3000 then print(#bodies() .. " left") end end)'
  for game, input in pairs { coins = "1 flap\n", shooter = "1 flap\n2 shoot down\n" } do
    local _, printed = play(game, 3000, { mod = mod, input = input, set = { "invincible=true" } })
    t.between(tonumber(t.matches(printed, "(%d+) left")), 1, 9, game)
  end
end)

t.case("night plays exactly as flappy does, in other colours", function()
  local function run(game)
    return t.json { "sim", game, "--ticks", 200, "--bot", "every:36", "--screenshot", game .. ".png" }.hash
  end
  t.equal(run "night", run "flappy")
  local area = { 0, 0, 480, 20 }
  t.equal(t.image "night.png":changed(t.image "flappy.png", area), 480 * 20)
  t.truthy(select(2, t.image "night.png":rgb(240, 716)) < 70, "the grass is night's own")
end)

t.case("daily's course goes by the date alone, in every round", function()
  local function on_day(day, seed)
    local mod = [[local real, look = saved, require "lib.flappy_look"
      local date = { year = 2030, month = 5, day = %d }
      function saved(key, default) return key == "@date" and date or real(key, default) end
      on("crashed", function() print(look.remark()) end)]]
    return play("daily", 300, { mod = mod:format(day), seed = seed, input = "1 flap\n150 flap\n160 flap\n" })
  end
  local trace, printed = on_day(17, 1)
  t.equal(trace[150].pipes, trace[0].pipes)
  t.equal(on_day(17, 2)[0].pipes, trace[0].pipes)
  t.differs(on_day(18, 1)[0].pipes, trace[0].pipes)
  t.contains(printed, "Try 2 today")
end)

t.case("variants stack", function()
  t.ok { "check", "coins", "--mod", "moving", "--mod", "night" }
end)

t.case("the examples in docs/gallery.md pass their check, and change the look", function()
  local function run(game)
    t.ok { "sim", game, "--ticks", 60, "--bot", "every:36", "--screenshot", "shot.png" }
    return t.image "shot.png"
  end
  local plain, examples = run "flappy", 0
  for example in t.read(t.root .. "/docs/gallery.md"):gmatch "```lua\n(.-)```" do
    t.ok { "check", t.write("example.lua", example) }
    t.between(run "example.lua":changed(plain, { 200, 20, 280, 100 }), 500, math.huge)
    examples = examples + 1
  end
  t.equal(examples, 2)
end)

t.case("a reload in mid-flight changes nothing in any variant", function()
  for _, game in ipairs(GALLERY) do
    local function hash(input)
      return t.json { "sim", game, "--ticks", 1000, "--bot", "perfect", "--input", t.write("in.txt", input) }.hash
    end
    t.write(game .. "_again.lua", t.read(("%s/scripts/%s.lua"):format(t.root, game)))
    t.equal(hash(("700 reload %s_again.lua"):format(game)), hash "", game)
  end
end)
