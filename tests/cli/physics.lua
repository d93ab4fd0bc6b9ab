-- Rigid bodies, queries, routes and behaviours, as scripts use them.
local t = require "support"

local function run(script, ticks, ...) return t.json { "sim", t.write("game.lua", script), "--ticks", ticks, ... } end

--- The numbers and words that a script prints in its last tick.
local function printed(script, last_tick, ticks)
  local ending = ('\non("tick", function() if game.tick == %d then %s end end)'):format(ticks or 1, last_tick)
  local words = {}
  for word in select(2, run(script .. ending, ticks or 1)).stderr:gmatch "%S+" do
    words[#words + 1] = tonumber(word) or word
  end
  return words
end

local function refusal(script)
  return t.ok { status = 1, "sim", t.write("game.lua", script), "--ticks", 3 }.stderr
end

local FLOOR = 'local floor = body("floor", { rigid = "fixed", x = 0, y = 110, size = { 2000, 20 } })\n'

t.case("circles, boxes, polygons and strokes come to rest on a floor", function()
  local heights = printed(FLOOR .. [[
    kind("thing", { rigid = "moving", gravity = 0.5, size = 20, thickness = 10 })
    on("enter", function()
      spawn("thing", { x = -300, shape = "circle" })
      spawn("thing", { x = -200, angle = 0.3 })
      physics.polygon(spawn "thing", { 0, 0, 60, 0, 30, -30, 30, -10 })
      physics.stroke(spawn "thing", { 200, 0, 300, -40 })
      physics.stroke(spawn "thing", { 500, 0, 500, 0 })
    end)]], 'for _, thing in ipairs(bodies "thing") do print(100 - thing.y) end', 200)
  for index, height in ipairs { 10, 10, 10, 5, 5 } do t.near(heights[index], height, 0.3, index) end
end)

t.case("no speed passes through a thin wall, even one that a script forces every tick", function()
  local furthest = printed([[
    body("wall", { rigid = "fixed", x = 300, size = { 1, 4000 } })
    kind("shot", { rigid = "moving", shape = "circle", size = 10 })
    local function speed(i) return 1.5 ^ i end
    on("enter", function() for i = 1, 30 do spawn("shot", { x = random() * 50, y = i * 30, vx = speed(i) }) end end)
    on("tick", function() for i, shot in ipairs(bodies "shot") do shot.vx = speed(i) end end)]],
    'for _, shot in ipairs(bodies "shot") do print(shot.x) end', 250)
  t.equal(#furthest, 30)
  for _, x in ipairs(furthest) do t.between(x, 290, 296) end
end)

t.case("a blow is shared by mass, and a sensor is touched without stopping anything", function()
  local seen = printed([[
    local light = body("light", { rigid = "moving", shape = "circle", vx = 4, bounce = 1 })
    local heavy = body("heavy", { rigid = "moving", shape = "circle", x = 100, mass = 3, bounce = 1 })
    body("gate", { rigid = "sensor", x = 40, size = 4 })
    local met = {}
    on("hit", function(body, what) met[body.kind .. "-" .. what] = true end)]],
    "print(light.vx, heavy.vx) for pair in pairs(met) do print(pair) end", 26)
  t.near(seen[1], -2, 0.01)
  t.near(seen[2], 2, 0.01)
  t.equal(table.concat(seen, " ", 3), "heavy-light light-gate light-heavy")
end)

t.case("a perfect bounce keeps its height for a minute", function()
  local peaks = printed([[
    body("ground", { y = 410, size = { 200, 20 }, rigid = "fixed", bounce = 1 })
    local ball = body("ball", { y = 92, size = 16, shape = "circle", gravity = 0.4, rigid = "moving", bounce = 1 })
    local vy, peaks = 0, {}
    on("tick", function()
      if vy < 0 and ball.vy >= 0 then peaks[#peaks + 1] = 392 - ball.y end
      vy = ball.vy
    end)]], "print(table.unpack(peaks))", 3600)
  t.between(#peaks, 45, 47)
  for _, peak in ipairs(peaks) do t.near(peak, 300, 1.5) end
end)

t.case("tumbling bodies gain no energy from their bounces", function()
  for seed = 1, tonumber(os.getenv "SEEDS" or 12) do
    local most = printed(([[
      math.randomseed(%d)
      local round, grip, count = random(3) == 1, random(0, 2) / 2, ({ 1, 1, 5 })[random(3)]
      kind("wall", { rigid = "fixed", bounce = 1 })
      kind("thing", { rigid = "moving", bounce = 1, friction = grip, gravity = 0.4, size = 20,
        shape = round and "circle" or "box" })
      on("enter", function()
        spawn("wall", { y = 450, size = { 4000, 100 } })
        for side = -1, 1, 2 do spawn("wall", { x = 200 * side, size = { 100, 4000 } }) end
        for i = 1, count do spawn("thing", { x = random(-99, 99), y = i * -30, vx = random(4), angle = random() }) end
      end)
      local first, most = nil, 0
      on("tick", function()
        local energy = 0
        for _, it in ipairs(bodies "thing") do
          energy = energy + (it.vx ^ 2 + it.vy ^ 2 + it.turn ^ 2 * (round and 50 or 400 / 6)) / 2 + 0.4 * (390 - it.y)
        end
        first = first or energy
        most = math.max(most, energy / first)
      end)]]):format(seed), "print(most)", 1500)
    t.between(most[1], 1, 1.02, "seed " .. seed)
  end
end)

t.case("points and rays find bodies as they stand now", function()
  local seen = printed(FLOOR .. 'local ball = body("ball", { rigid = "moving", shape = "circle", size = 20 })', [[
    local function show(body, ...) print(body and body.kind or "none", ...) end
    show(physics.at(0, 104)) show(physics.at(0, 50)) show(physics.at(0, 70, 40))
    show(physics.ray(0, -50, 0, 200)) show(physics.ray(0, -50, 0, 200, 0, "fixed"))
    show(physics.ray(-100, 95, -2000, 95)) show((physics.ray(-1100, 95, -500, 95, 8)))
    ball.x = 500 show((physics.at(500, 0))) ball:remove() show(physics.at(500, 0))]])
  for index, value in ipairs(seen) do seen[index] = type(value) == "number" and math.floor(value + 0.5) or value end
  t.equal(table.concat(seen, " "),
    "floor -4 0 -1 none floor 30 0 -1 ball 40 0 -1 floor 150 0 -1 none floor ball none")
end)

t.case("a query sees every change since the last, whatever made it", function()
  local result = run([[
    kind("rock", { rigid = "fixed", shape = "circle" })
    body("hero", { rigid = "fixed", shape = "circle" })
    local room = map { rows = "...h", legend = { h = "hero" } }
    local function change(one)
      local how = random(12)
      if how == 1 then one.x = random(200)
      elseif how == 2 then one.size = random(4, 30)
      elseif how == 3 then one.rigid = one.rigid == "no" and "fixed" or "no"
      elseif how == 4 then body("hero").y = random(200)
      elseif how == 5 and one.kind == "rock" then one:remove()
      elseif how == 6 then spawn("rock", { x = random(200), y = random(200) })
      elseif how == 7 then room:enter() end
    end
    local function compare()
      local all, x, y, nearest = bodies(), random(200), random(200), math.huge
      for _ = 1, random(3) do
        local one = all[random(#all)]
        if not one.removed then change(one) end
      end
      local _, distance = physics.at(x, y, 1e4)
      for _, one in ipairs(bodies()) do
        if one.rigid ~= "no" then
          nearest = math.min(nearest, math.sqrt((one.x - x) ^ 2 + (one.y - y) ^ 2) - one.width / 2)
        end
      end
      assert(distance and math.abs(distance - nearest) < 1e-6 or nearest == math.huge)
      physics.at(0, 0)
      game.score = game.score + 1
    end
    on("tick", function() for _ = 1, 5 do compare() end end)
  ]], 200)
  t.equal(result.score, 200 * 5)
end)

t.case("a route is as cheap as an exhaustive search finds", function()
  local found = printed([[
    local function step_cost(grid, x, y, to_x, to_y)
      local here, there = grid[y][x], (grid[to_y] or {})[to_x] or 0
      if here == 0 or there == 0 then return math.huge end
      if x == to_x or y == to_y then return there end
      for _, corner in ipairs { grid[y][to_x], grid[to_y][x] } do
        if corner == 0 or corner > math.max(here, there) then return math.huge end
      end
      return there * math.sqrt(2)
    end
    local function cheapest(grid)
      local best = { [11] = 0 }
      for _ = 1, 36 do for y = 1, 6 do for x = 1, 6 do for i = 0, 8 do
        local to_x, to_y = x + i % 3 - 1, y + i // 3 - 1
        local cost = (best[y * 10 + x] or math.huge) + step_cost(grid, x, y, to_x, to_y)
        if cost < (best[to_y * 10 + to_x] or math.huge) then best[to_y * 10 + to_x] = cost end
      end end end end
      return best[66]
    end]], [[
    local grid = {}
    for _ = 1, 30 do
      for y = 1, 6 do grid[y] = {} for x = 1, 6 do grid[y][x] = ({ 0, 1, 1, 1, 1, 5 })[random(6)] end end
      local route, best, cost = physics.route(grid, 1, 1, 6, 6), cheapest(grid), 0
      assert((route == nil) == (best == nil))
      for i = 3, #(route or {}), 2 do cost = cost + step_cost(grid, table.unpack(route, i - 2, i + 1)) end
      if route then print(cost - best) end
    end]])
  t.between(#found, 8, 29)
  for _, excess in ipairs(found) do t.near(excess, 0, 1e-9) end
end)

t.case("no values make Chipmunk abort or print", function()
  local script = [[
    local SIZES = { 0, 1e-9, 0.3, 1, 40, 1e5, 1e12 }
    local function size() return SIZES[random(#SIZES)] end
    local function wild() return size() * (random(2) * 2 - 3) end
    local function spot() return clamp(wild(), -1e7, 1e7) end
    kind("thing", {})
    local CHANGES = {
      function(body) body.rigid = ({ "no", "moving", "moving", "fixed", "sensor" })[random(5)] end,
      function(body) body[({ "x", "y", "vx", "vy", "ax", "gravity", "gravity_scale", "max_fall", "turn", "angle" })
        [random(10)] ] = wild() end,
      function(body) body.bounce, body.friction = size(), size() end,
      function(body) body.width, body.height, body.hit_scale = size(), size(), size() end,
      function(body) body.mass, body.thickness = clamp(size(), 0.001, 1e6), clamp(size(), 1, 1000) end,
      function(body) body.frozen, body.upright, body.shape = random(4) == 1, random(2) == 1, "circle" end,
      function(body) physics.stroke(body, { spot(), spot(), spot(), spot(), spot(), spot() }) end,
      function(body) physics.polygon(body, { 0, 0, 2, 0, 0, 2, spot(), spot() }) end,
      function() physics.ray(spot(), spot(), spot(), spot(), math.abs(spot())) physics.at(spot(), spot()) end,
      function(body) body:remove() end,
    }
    local function meddle()
      local all = bodies()
      if #all < 12 then spawn("thing", { rigid = "moving" }) else CHANGES[random(#CHANGES)](all[random(#all)]) end
    end
    on("hit", function() if random(20) == 1 then meddle() end end)
    on("tick", function() meddle() meddle() if random(200) == 1 then reset() end end)]]
  t.write("game.lua", script)
  for seed = 1, tonumber(os.getenv "SEEDS" or 8) do
    local result = t.pipit { "sim", "game.lua", "--ticks", 300, "--seed", seed, "--json" }
    if result.status == 0 then
      t.equal(t.decode(result.stdout).ticks .. result.stderr, "300")
    else
      t.matches(result.stdout .. result.stderr, "^pipit: [^\n]*could not be solved[^\n]*\n$")
    end
  end
end)

t.case("bad arguments are named", function()
  local function in_play(call) return refusal('local b = body("b", {})\non("tick", function() ' .. call .. " end)") end
  t.contains(refusal 'body("b", { mass = 0 })', "game.lua:1:")
  t.contains(in_play "physics.stroke(b, {})", "game.lua:2: a stroke needs at least one point")
  t.contains(in_play "physics.stroke(b, { 0, 0 / 0 })", "game.lua:2:")
  t.contains(in_play "physics.polygon(b, { 0, 0, 1, 1, 2, 2 })", "not all in a line")
  t.contains(in_play 'physics.at(0, 0, 0, "fixd")', "did you mean 'fixed'")
  t.contains(in_play "physics.rey()", "did you mean 'ray'")
  t.contains(in_play "physics.route({ { 1, 1 }, { 1 } }, 1, 1, 2, 1)", "row 2 of the grid has 1 cells, not 2")
  t.contains(in_play [[local points = {} for i = 1, 50000 do points[i] = i end
    b.rigid = "moving" physics.stroke(b, points)]], "20000 rigid bodies")
end)

t.case("games with rigid bodies give the same result whatever the --jobs", function()
  t.write("game.lua", FLOOR .. [[
    action("flap", { "space" })
    kind("box", { rigid = "moving", gravity = 0.5 })
    state("playing", { round = true, tick = function()
      spawn("box", { x = random(60), y = -random(200) })
      if #bodies "box" < 40 then return end
      game.score = math.floor(math.abs(bodies("box")[1].x * 1000)) % 50
      go "over"
    end })
    state("over", {})]])
  local function scores(jobs)
    return t.encode(t.json { "analyze", "game.lua", "--runs", 24, "--bot", "every:9", "--jobs", jobs }.survival)
  end
  t.equal(scores(4), scores(1))
end)

-- Behaviours.

local GUARD = [[
  game { tick_rate = 100 }
  local guard = kind("guard", { fields = { patience = 0 } })
  behaviour(guard, "wait", {
    wait = {
      enter = function(body, previous) print(body.patience, "waits after", previous) end,
      update = function(body, ms) if ms >= body.patience then body.state = "chase" end end,
    },
    chase = { update = function(body, ms, previous)
      print(body.patience, "chases", game.tick, ms, previous)
      if ms >= 20 then body:remove() end
    end },
  })
  on("enter", function() spawn("guard", { patience = 20 }) spawn("guard", { patience = 50 }) end)
]]

t.case("each body has a state machine of its own, which knows its past", function()
  t.equal(select(2, run(GUARD, 12)).stderr:gsub("%.0", ""):gsub("%s+", " "), "20 waits after nil 50 waits after nil " ..
    "20 chases 4 10 wait 20 chases 5 20 wait 50 chases 7 10 wait 50 chases 8 20 wait ")
end)

t.case("a state machine goes on through a reload, with the new handlers", function()
  t.write("new.lua", (GUARD:gsub("chases", "runs")))
  local _, result = run(GUARD, 12, "--input", t.write("input.txt", "5 reload new.lua\n"))
  t.matches(result.stderr, "20%schases%s4.*20%sruns%s5%s20.*50%sruns%s7")
  t.equal(select(2, result.stderr:gsub("waits", "")), 2)
end)

t.case("a misspelt state or handler is named", function()
  t.contains(refusal(GUARD:gsub('= "chase"', '= "chace"'):gsub("= 20 }", "= 0 }")), "did you mean 'chase'")
  t.contains(refusal(GUARD:gsub("enter =", "entre =")), "not 'entre'")
  t.contains(refusal [[local b = body("b", {}) behaviour(b, "x", { x = { enter = function() b.state = "y" end },
    y = { enter = function() b.state = "x" end } })]], "for ever")
end)
