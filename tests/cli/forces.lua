-- Forces, in metres and seconds, against their closed-form answers.
local t = require "support"
local play = require "support.play"

local G, RATE = 9.8, 60

--- A body's x, y, vx and vy in SI units at each tick from 0, with its time t.
local function motion(game, name, seconds, values)
  local probe = t.write("probe.lua", ("extends %q\n"):format(game) .. [[
    local origin, metre, rate = game.origin, game.pixels_per_metre, game.tick_rate
    print(("%.17g %.17g %.17g"):format(origin[1], origin[2], metre), rate)]])
  local command = { "sim", probe, "--ticks", math.floor(seconds * RATE), "--trace", "trace.jsonl" }
  for key, value in pairs(values or {}) do table.move({ "--set", key .. "=" .. value }, 1, 2, #command + 1, command) end
  local x, y, metre = t.ok(command).stderr:match "(%S+) (%S+) (%S+)"
  local path = {}
  for _, line in pairs(t.trace "trace.jsonl") do
    local it = line.bodies[name]
    path[line.tick] = { t = line.tick / RATE, x = (it.x - x) / metre, y = (y - it.y) / metre,
      vx = it.vx * RATE / metre, vy = -it.vy * RATE / metre }
  end
  return path
end

local SCENE = 'local si = require "lib.si"\nsi.scene { left = -5, right = 5, bottom = -5, top = 5 }\n'

local function scene_motion(script, seconds)
  t.write("scene.lua", SCENE .. script)
  return motion("scene.lua", "it", seconds)
end

local function within(got, expected, share, label) t.near(got, expected, math.abs(expected) * share, label) end

--- The mean time between the moments at which `axis` rises through 0.
local function period(path, axis)
  local times = {}
  for tick = 1, #path do
    local before, after = path[tick - 1][axis], path[tick][axis]
    times[#times + 1] = before < 0 and after >= 0 and path[tick].t - after / (after - before) / RATE or nil
  end
  return (times[#times] - times[1]) / (#times - 1)
end

t.case("a projectile follows its parabola, and lands at v² sin 2θ / g", function()
  math.randomseed(1)
  for _ = 1, 6 do
    local angle, speed = math.random(5, 89), math.random(5, 25)
    local path = motion("lessons/projectile", "ball", 5.5, { angle = angle, speed = speed })
    local across, up = speed * math.cos(math.rad(angle)), speed * math.sin(math.rad(angle))
    for tick = 1, math.floor(2 * up / G * RATE) do
      local now = path[tick]
      t.near(now.x, across * now.t, 1e-9)
      t.near(now.y, up * now.t - G * now.t ^ 2 / 2, 1e-9)
    end
    within(path[#path].x, 2 * across * up / G, 1e-9, angle .. "°")
  end
end)

t.case("a ball that is thrown straight up through air rises to ln(1 + cv² / mg) m / 2c", function()
  local top = 0
  for _, now in ipairs(motion("lessons/projectile", "ball", 2, { angle = 90, drag = 0.02 })) do
    top = math.max(top, now.y)
  end
  within(top, math.log(1 + 0.02 * 20 ^ 2 / (0.45 * G)) * 0.45 / (2 * 0.02), 1e-4)
end)

t.case("a spring keeps its period and its energy for a minute, however stiff", function()
  for _, pair in ipairs { { 20, 0.5 }, { 80, 0.1 }, { 3, 2 }, { 500, 0.1 } } do
    local k, m = table.unpack(pair)
    local path = motion("lessons/spring", "weight", 60, { stiffness = k, mass = m })
    within(period(path, "y"), 2 * math.pi * math.sqrt(m / k), 1e-4, "the period")
    for _, now in ipairs(path) do within(m * now.vy ^ 2 + k * now.y ^ 2, k * 0.2 ^ 2, 5e-4, "the energy") end
  end
end)

t.case("a damped spring dies away as the textbook says", function()
  local decay = 0.8 / (2 * 0.5)
  local turn = math.sqrt(20 / 0.5 - decay ^ 2)
  for _, now in ipairs(motion("lessons/spring", "weight", 5, { damping = 0.8 })) do
    local swing = math.cos(turn * now.t) + decay / turn * math.sin(turn * now.t)
    t.near(now.y, -0.2 * math.exp(-decay * now.t) * swing, 1e-6)
  end
end)

t.case("a fall through air has the speed v tanh(gt / v), for a skydiver and for a feather", function()
  for _, pair in ipairs { { 80, 0.25 }, { 160, 1 }, { 0.001, 0.5 } } do
    local terminal = math.sqrt(pair[1] * G / pair[2])
    for _, now in ipairs(motion("lessons/drag", "diver", 20, { mass = pair[1], drag = pair[2] })) do
      within(-now.vy, terminal * (1 - 2 / (math.exp(2 * G * now.t / terminal) + 1)), 1e-5)
    end
  end
end)

t.case("a pendulum has the exact period at any angle, and keeps its length and energy", function()
  for _, angle in ipairs { 5, 60, 170 } do
    local script = 'si.pendulum(si.body("it", { mass = 3 }), { length = 2, angle = %d })'
    local path = scene_motion(script:format(angle), 60)
    local a, b = 1, math.cos(math.rad(angle / 2)) -- their arithmetic-geometric mean gives the elliptic integral
    for _ = 1, 10 do a, b = (a + b) / 2, math.sqrt(a * b) end
    within(period(path, "x"), 2 * math.pi * math.sqrt(2 / G) / a, 1e-4, angle .. "°")
    for _, now in ipairs(path) do
      within(now.x ^ 2 + now.y ^ 2, 4, 1e-9)
      within((now.vx ^ 2 + now.vy ^ 2) / 2 + G * (now.y + 2), G * 2 * (1 - math.cos(math.rad(angle))), 1e-4)
    end
  end
end)

t.case("an orbit has Kepler's period", function()
  local path = scene_motion([[
    si.attraction(si.body("it", { x = 2, vy = 2, gravity = 0 }), { strength = 12, radius = 0.5 })]], 20)
  within(period(path, "y"), 2 * math.pi * math.sqrt((1 / (2 / 2 - 4 / 12)) ^ 3 / 12), 1e-4)
end)

t.case("the planet of an attraction is drawn at its size", function()
  t.write("orbit.lua", SCENE .. 'si.attraction(si.body("it", { x = 3, gravity = 0 }), { strength = 1, radius = 1 })')
  t.ok { "sim", "orbit.lua", "--ticks", 1, "--screenshot", "orbit.png" }
  local metre = 56
  t.between(t.image("orbit.png"):count "#4f8a5b", math.pi * (metre - 1) ^ 2, math.pi * (metre + 1) ^ 2)
end)

t.case("a push and a wind act on a body that slides on its floor", function()
  local cart = 'local cart = si.body("it", { mass = 4, floor = 0 })\n'
  local pushed = scene_motion(cart .. "si.push(cart, { x = 2, y = 10 })", 3)[180]
  t.near(pushed.x, 0.5 * 3 ^ 2 / 2, 1e-9)
  t.near(pushed.y, 0, 1e-9)
  t.near(scene_motion(cart .. "si.push(cart, { y = 47.2 })", 3)[180].y, 2 * 3 ^ 2 / 2, 1e-9)
  within(scene_motion(cart .. "si.drag(cart, { linear = 2, vx = -5 })", 3)[180].vx, -5 * (1 - math.exp(-1.5)), 1e-8)
end)

t.case("a force added by a reload acts at once, and a solid stops what a spring flings", function()
  local script = 'body("it", { x = 0, size = 2 }) body("wall", { x = 100, size = { 2, 50 }, solid = true })\n'
  t.write("sprung.lua", script .. 'physics.force("it", "spring", { x = 1000, stiffness = 1 })')
  local last
  for _, line in pairs(play.trace(t.write("game.lua", script), 3, "3 reload sprung.lua")) do
    last = line.tick == 3 and line or last
  end
  t.near(last.bodies.it.x, 98, 1e-3)
end)

t.case("a script reads and sets metres, seconds and degrees", function()
  local printed = play.printed(SCENE .. [[
    local ball = si.body("ball", { x = 1, y = 2, speed = 10, angle = 30, gravity = 0, fields = { hits = 3 } })
    on("tick", function()
      print(("%.3f %.3f %.3f %.3f %d"):format(ball.x, ball.y, ball.vy, ball.angle, ball.hits))
      ball.y, ball.angle = -1, -90
      ball.speed = 6
    end)]], 2)
  t.equal(printed, { "1.000 2.000 5.000 30.000 3", "1.000 -1.100 -6.000 -90.000 3" })
end)

t.case("a mistake is explained at the teacher's own line", function()
  for line, message in pairs {
    ["si.spring(it, { stifness = 1 })"] = "did you mean 'stiffness'?",
    ["si.drag(it, { linear = -1 })"] = "linear must be at least 0",
    ['si.drag(it, { linear = "9,5" })'] = "linear must be a number",
    ["si.pendulum(it, { length = 0 })"] = "a rod needs a length above 0",
    ["si.pendulum(it, {}) si.pendulum(it, {})"] = "already has a rod",
    ["si.attraction(it, { strength = 1 })"] = "needs a radius",
    ["for _ = 1, 9 do si.push(it, {}) end"] = "can have 8 forces",
    ['si.body("b", { speed = 1, vx = 1 })'] = "but not both",
    ['si.body("b", { mas = 1 })'] = "did you mean 'mass'?",
    ['physics.force("it", "sprung", {})'] = "did you mean 'spring'?",
    ['physics.force(body("r", { rigid = "moving" }), "push", {})'] = "'r' is rigid",
  } do
    local refusal = play.refusal(SCENE .. 'local it = si.body("it", {})\n' .. line)
    t.contains(refusal, message)
    t.contains(refusal, "game.lua:4")
  end
  t.contains(play.refusal(SCENE .. 'si.spring(si.body("it", {}), { stiffness = 1e9 })'), "too fast to be followed")
end)
