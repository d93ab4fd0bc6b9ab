-- Maps, solid bodies, sliding, bouncing and the camera.
local t = require "support"
local play = require "support.play"

-- Rooms with random walls, some sealed off from the rest, and bodies that are kicked about at any speed.
local MAZE = [[
  math.randomseed(tunable("seed", 1))
  local SIZE, TILE = 16, ({ 20, 7.3, 1 })[random(3)]
  local LEFT, TOP = random() * 1000 - 500, -13.7
  local cells, lines, blocks = {}, {}, {}
  for row = 0, SIZE - 1 do
    local line = {}
    for column = 0, SIZE - 1 do
      local edge = row % (SIZE - 1) == 0 or column % (SIZE - 1) == 0
      line[column + 1] = (edge or random() < 0.38) and (random() < 0.2 and "B" or "#") or "."
      cells[row * SIZE + column] = line[column + 1] ~= "."
    end
    lines[row + 1] = table.concat(line)
  end
  kind("block", { size = TILE, solid = true })
  kind("mover", { fields = { room = 0 } })
  map("maze", { x = LEFT, y = TOP, tile_size = TILE, rows = table.concat(lines, "\n"),
    legend = { ["#"] = {}, B = "block" } })

  local rooms = {}
  local function flood(cell, room)
    if cells[cell] or rooms[cell] then return end
    rooms[cell] = room
    for _, step in ipairs { 1, -1, SIZE, -SIZE } do flood(cell + step, room) end
  end
  for cell = 0, SIZE * SIZE - 1 do flood(cell, cell) end

  local function check(mover)
    local x, y, reach = (mover.x - LEFT) / TILE, (mover.y - TOP) / TILE, mover.width / TILE / 2
    assert(rooms[y // 1 * SIZE + x // 1] == mover.room, "a body went through a wall")
    for row = y // 1 - 1, y // 1 + 1 do
      for column = x // 1 - 1, x // 1 + 1 do
        local across, down = x - clamp(x, column, column + 1), y - clamp(y, row, row + 1)
        local away = mover.shape == "box" and math.max(math.abs(across),
          math.abs(down)) or (across ^ 2 + down ^ 2) ^ 0.5
        assert(not cells[row * SIZE + column] or away > reach - 1e-5, "a body is inside a wall")
      end
    end
  end

  local function speed()
    return ({ 0, TILE, TILE / 2, random() * TILE, 10 ^ (random() * 20 - 9) })[random(5)] * (random(2) * 2 - 3)
  end

  local contacts = 0
  on("hit", function() contacts = contacts + 1 end)
  on("tick", function()
    while #bodies "mover" < 20 do
      local cell = random(SIZE * SIZE) - 1
      if rooms[cell] then
        spawn("mover", { x = LEFT + (cell % SIZE + 0.5) * TILE, y = TOP + (cell // SIZE + 0.5) * TILE,
          room = rooms[cell],
          size = TILE * ({ 1, 0.5, 0.01 + 0.99 * random() })[random(3)], shape = ({ "box", "circle" })[random(2)],
          step = ({ "speed_first", "position_first", "exact" })[random(3)], gravity = random(0, 2) * TILE / 20,
          bounce = random(0, 2) / 2, friction = random(1, 2) / 2 })
      end
    end
    for _, mover in ipairs(bodies "mover") do
      check(mover)
      if random(6) == 1 then mover.vx, mover.vy = speed(), speed() end
    end
    if game.tick == 300 then print(contacts) end
  end)
]]

t.case("no body ends up inside or through a solid, whatever the map and the speed", function()
  for seed = 1, tonumber(os.getenv "SEEDS" or 25) do
    t.between(tonumber(play.printed(MAZE, 300, "--set", "seed=" .. seed)[1]), 1000, math.huge)
  end
end)

t.case("nothing snags on a seam in a floor, a ceiling or a wall", function()
  local script = [[
    math.randomseed(tunable("seed", 1))
    local TILE = ({ 20, 7.3, 0.1 * 33 })[random(3)]
    local edge, middle = ("#B"):rep(100), { "#" .. ("."):rep(198) .. "B\n", "B" .. ("."):rep(198) .. "#\n" }
    kind("block", { size = TILE, solid = true })
    kind("mover", { fields = { along = "x", pace = 0, press = 0, goal = false } })
    map("hall", { tile_size = TILE, legend = { ["#"] = {}, B = "block" },
      rows = edge .. "\n" .. table.concat(middle):rep(99) .. edge })
    on("tick", function()
      for _ = 1, game.tick == 1 and 60 or 0 do
        local size, side = TILE * ({ 1, 2, 0.2 + random() })[random(3)], random(2) * 2 - 3
        local along = ({ "x", "y" })[random(2)]
        local mover = spawn("mover", { x = 100 * TILE, y = 100 * TILE, size = size, along = along,
          shape = ({ "box", "circle" })[random(2)], step = ({ "speed_first", "position_first", "exact" })[random(3)],
          pace = TILE * ({ 1, 0.25, random() })[random(3)] * (random(2) * 2 - 3), press = side * 10 ^ random(-8, 3) })
        mover[along == "x" and "y" or "x"] = 100 * TILE + side * (99 * TILE - size / 2)
      end
      for _, mover in ipairs(bodies "mover") do
        local along = mover.along
        assert(not mover.goal or math.abs(mover[along] - mover.goal) < 1e-4, "a body snagged")
        mover["v" .. along], mover[along == "x" and "vy" or "vx"] = mover.pace, mover.press
        mover.goal = mover[along] + mover.pace
      end
      if game.tick == 90 then print(#bodies "mover") end
    end)
  ]]
  for seed = 1, tonumber(os.getenv "SEEDS" or 8) do t.equal(play.printed(script, 90, "--set", "seed=" .. seed),
    { "60" }) end
end)

t.case("contacts name the side, and the solid body", function()
  t.equal(play.printed([==[
    kind("door", { size = 20, solid = true })
    local hero = body("hero", { size = 10 })
    map("room", { legend = { ["#"] = {}, D = "door", ["@"] = "hero" }, rows = [[
      ###
      #@D
      ###
    ]] })
    local kicks = { { 0, 99 }, { 99, -1 }, { -99, 0 }, { 1, -99 } }
    on("tick", function() hero.vx, hero.vy = table.unpack(kicks[game.tick]) end)
    on("hit", function(_, what, other) print(what, other and other.kind, hero.x, hero.y, hero.on_right_wall) end)
  ]==], 4), { "floor nil 30.0 35.0 false", "wall door 35.0 34.0 true", "wall nil 25.0 34.0 false",
    "ceiling nil 26.0 25.0 false" })
end)

t.case("a body that starts inside a solid comes out, and stays in the map", function()
  local trace = play.trace(t.write("game.lua", [==[
    map("room", { rows = [[
      #####
      #...#
      #####
    ]] })
    body("in_floor", { x = 50, y = 58, size = 10 })
    body("in_wall", { x = 2, y = 30, size = 10 })
    body("in_corner", { x = 2, y = 58, size = 10 })
    body("point", { x = 40, y = 30, size = 0, vy = 1e9 })
    body("giant", { x = 50, y = 30, size = 1e9 })
  ]==]), 1)[1].bodies
  t.equal({ trace.in_floor.y, trace.in_wall.x, trace.in_wall.y, trace.in_corner.y }, { 35, 25, 30, -5 })
  t.near(trace.point.y, 40, 0.01)
  t.equal(trace.giant.y, -5e8)
end)

t.case("a body deep in a heap of solid bodies comes out of them all", function()
  local hero = play.trace(t.write("game.lua", [[
    body("hero", { x = 410, y = 190, size = 10 })
    kind("block", { size = 20, solid = true })
    map("heap", { legend = { B = "block" }, rows = (("B"):rep(40) .. "\n"):rep(40) })
  ]]), 1)[1].bodies.hero
  t.equal({ hero.x, hero.y }, { 410, -5 })
end)

t.case("a ledge is jumped up through and then stood on", function()
  local trace = play.trace(t.write("game.lua", [[
    map("air", { legend = { ["="] = { solid = "top" } }, rows = "===" })
    body("hero", { x = 30, y = 40, size = 10, vy = -12, gravity = 1 })
  ]]), 40)
  t.equal({ trace[11].bodies.hero.y, trace[40].bodies.hero.y }, { -26, -5 })
end)

t.case("a moving solid carries a rider and pushes what is in its way, at any speed", function()
  local last = play.trace(t.write("game.lua", [[
    body("lift", { size = { 60, 10 }, vx = 3, vy = 2, solid = true })
    body("rider", { y = -10, size = 10, gravity = 9 })
    body("ram", { y = 500, size = 2, vx = 1000, solid = true })
    body("crate", { x = 300, y = 500, size = 10 })
  ]]), 20)[20].bodies
  t.equal({ last.rider.y, last.crate.x }, { 30, 20006 })
  t.between(last.rider.x, 57, 60)
end)

local LIFTED = [[
  local lift = body("lift", { size = { 80, 8 }, solid = %s })
  body("rider", { y = -12, gravity = 0.4 })
  body("crate", { x = 300, y = 5, size = 4 })
  on("tick", function() if game.tick > 3 then %s end end)
]]

t.case("a solid that is moved by its position carries and pushes as one moved by speed does", function()
  for _, solid in ipairs { "true", '"top"' } do
    for _, step in ipairs { { 0, -0.5 }, { 0, 3 }, { 7, 0 }, { -48, -48 }, { 48, 48 } } do
      local function last(move)
        local all = play.trace(t.write("game.lua", LIFTED:format(solid, move:format(step[1], step[2]))), 60)[60].bodies
        return { all.rider.x, all.rider.y, all.crate.x, all.rider.y - all.lift.y }
      end
      local by_position = last "lift.x, lift.y = lift.x + %g, lift.y + %g"
      t.equal(by_position, last "lift.vx, lift.vy = %g, %g")
      t.equal(by_position[4], -12)
    end
  end
end)

t.case("a solid that jumps, or is put in place when new, takes nothing with it", function()
  local jumped = play.trace(t.write("game.lua", LIFTED:format("true", "lift.x = 49")), 6)[6].bodies
  t.equal(jumped.rider.x, 0)
  local placed = play.trace(t.write("game.lua", [[
    body("crate", { x = 20, size = 4 }) kind("post", { size = 4, solid = true })
    on("enter", function() spawn("post").x = 40 end)
  ]]), 2)[2].bodies
  t.equal(placed.crate.x, 20)
end)

-- Solids that change their speed at random, up to a thousand pixels a tick. Each case adds `add` and `check`.
local MOVING = [[
  kind("mover", { fields = { mark = 0 } })
  local function speed() return ({ 0, 1, random() * 10, 10 ^ (random() * 6 - 3) })[random(4)] * (random(2) * 2 - 3) end
  local function mover(fields)
    fields.size, fields.shape = 1 + random() * 30, ({ "box", "circle" })[random(2)]
    fields.step = ({ "speed_first", "position_first", "exact" })[random(3)]
    return spawn("mover", fields)
  end
  %s
  local contacts = 0
  on("hit", function(_, _, other) contacts = contacts + (other and 1 or 0) end)
  on("tick", function()
    for _ = 1, game.tick == 1 and 30 or 0 do add() end
    for _, one in ipairs(game.tick > 2 and bodies "mover" or {}) do check(one) end
    for _, solid in ipairs(game.tick > 1 and bodies "solid" or {}) do
      if random(5) == 1 then solid.vx, solid.vy = speed(), speed() end
    end
    if game.tick == 200 then print(contacts) end
  end)
]]

for name, script in pairs {
  ["no body gets into or through a moving wall"] = [[
    kind("solid", { size = { 3, 1e9 }, solid = true })
    local function add()
      local side = random(2) * 2 - 3
      if #bodies "solid" == 0 then spawn "solid" end
      mover { x = side * random(20, 200), mark = side, ax = -side * random(), bounce = random(0, 2) / 2 }
    end
    local function check(one)
      assert((one.x - bodies("solid")[1].x) * one.mark > (one.width + 3) / 2 - 1e-5, "a body is in or past the wall")
      if random(9) == 1 then one.vx, one.vy = -one.mark * math.abs(speed()), speed() end
    end
  ]],
  ["a rider keeps its place on a moving floor or ledge"] = [[
    kind("solid", { size = { 80, 10 }, solid = tunable "seed" % 2 == 0 or "top" })
    local function add()
      local lift = spawn("solid", { x = #bodies "solid" * 1e6 })
      local rider = mover { x = lift.x + random(-20, 20), gravity = 0.1 + random() * 5, mark = #bodies "solid" }
      rider.y, rider.vy, rider.offset = -5 - rider.height / 2, 1, rider.x - lift.x
    end
    kind("mover", { fields = { offset = 0 } })
    local function check(one)
      local lift = bodies("solid")[one.mark]
      assert(one.on_floor and math.abs(lift.y - 5 - one.height / 2 - one.y) < 1e-5, "a rider left its floor")
      assert(math.abs(one.x - lift.x - one.offset) < 1e-5, "a rider slipped")
    end
  ]],
  ["no body is left inside any of a swarm of moving solids"] = [[
    kind("solid", { solid = true, left_wall = 0, right_wall = 300, ceiling = 0, floor = 300, bounce = 1 })
    local function add()
      spawn("solid", { x = random() * 300, y = random() * 300, size = { random(2, 60), random(2, 60) } })
      mover { x = random() * 300, y = random() * 300, bounce = random(0, 1) }
    end
    local function check(one)
      for _, solid in ipairs(bodies "solid") do
        local across = math.max(math.abs(one.x - solid.x) - solid.width / 2, 0)
        local down = math.max(math.abs(one.y - solid.y) - solid.height / 2, 0)
        local away = one.shape == "box" and math.max(across, down) or (across ^ 2 + down ^ 2) ^ 0.5
        assert(away > one.width / 2 - 1e-5, "a body is inside a solid")
      end
      if random(9) == 1 then one.vx, one.vy = (150 - one.x) * random(), (150 - one.y) * random() end
    end
  ]],
} do
  t.case(name .. ", whatever the speeds", function()
    for seed = 1, tonumber(os.getenv "SEEDS" or 6) do
      local game = 'math.randomseed(tunable("seed", 1))\n' .. MOVING:format(script)
      t.between(tonumber(play.printed(game, 200, "--set", "seed=" .. seed)[1]), 500, math.huge)
    end
  end)
end

t.case("the exact step keeps a ball's energy through every bounce, on a limit or on tiles", function()
  for _, ground in ipairs { "floor = 295", "" } do
    local trace = play.trace(t.write("game.lua", ([[
      map("ground", { y = 300, rows = ("#"):rep(200) })
      body("ball", { x = 20, y = 95, vx = 1.5, size = 10, shape = "circle", gravity = 0.7, bounce = 1, step = "exact",
        %s })
    ]]):format(ground)), 2000)
    local period = 2 * math.sqrt(2 * 200 / 0.7)
    for tick = 0, 2000 do
      local ball, since_top = trace[tick].bodies.ball, (tick + period / 2) % period - period / 2
      t.near(ball.vy ^ 2 / 2 + 0.7 * (295 - ball.y), 0.7 * 200, 1e-6, "energy")
      t.near(ball.y, 95 + 0.7 * since_top ^ 2 / 2, 1e-6, "height")
      t.near(ball.x, 20 + 1.5 * tick, 1e-6, "across")
    end
  end
end)

t.case("a circle glances off a corner where a box would land", function()
  local last = play.trace(t.write("game.lua", [[
    map("post", { y = 100, rows = "#" })
    body("ball", { x = 26, size = 20, shape = "circle", vy = 5, bounce = 1 })
    body("box", { x = 26, size = 20, vy = 5 })
  ]]), 30)[30].bodies
  t.near(last.ball.vx, 4.8)
  t.near(last.ball.vy, -1.4)
  t.equal(last.box.y, 90)
end)

t.case("the camera follows within the map, and never loses its body", function()
  t.equal(play.printed([[
    game { size = { 100, 100 } }
    local hero = body("hero", { x = 20, y = 50, blocked = false })
    map("strip", { y = 80, rows = ("#"):rep(50) })
    camera { follow = hero, slack = 10, ease = 0.5 }
    local places = { 20, 80, 80, 600, 2000, 0 }
    on("tick", function()
      print(camera())
      hero.x = places[game.tick]
    end)
  ]], 6), { "0.0 0.0", "0.0 0.0", "10.0 0.0", "15.0 0.0", "505.0 0.0", "900.0 0.0" })
end)

t.case("an edited map takes effect at once, and what was collected stays so unless the markers change", function()
  local script = [[
    kind("coin", {})
    local level = map("level", { legend = { o = "coin", ["#"] = {} }, rows = "oo.." })
    on("tick", function()
      if game.tick == 1 then bodies("coin")[1]:remove() end
      print("is", #bodies "coin", level:tile(70, 10))
    end)
  ]]
  t.write("walled.lua", (script:gsub("oo%.%.", "oo.#")))
  t.write("richer.lua", (script:gsub("oo%.%.", "ooo#")))
  local input = t.write("input.txt", "2 reload walled.lua\n3 reload richer.lua\n")
  local lines = table.concat(play.printed(script, 3, "--input", input), "\n")
  t.matches(lines, "is 1 %..*is 1 #.*is 3 #")
end)

t.case("a map as editors save it is the same map", function()
  t.write("level/main.lua", [[
    local level = map("level", { file = "level.txt", legend = { ["█"] = {} } })
    on("tick", function() print(level.width, level.height, level:tile(50, 10), level:tile(10, 30),
      level:tile(-1, 0)) end)
  ]])
  for _, text in ipairs { "█.█\n.█.", "\u{FEFF}█.█\r\n.█.\r\n\r\n", "\n\t█.█  \n\t.█.\n \n", "█ █\r █ \r" } do
    t.write("level/level.txt", text)
    t.matches(t.ok { "sim", "level", "--ticks", 1 }.stderr, "^60%s40%s█%s%.%s*n?i?l?\n$")
  end
  t.write("level/level.txt", "███\n█\u{A0}█\n")
  t.contains(t.pipit { "check", "level", status = 1 }.stderr,
    "level.txt:2: map 'level': row 2, column 2: '\u{A0}' (U+00A0)")
end)

t.case("a bad map is refused at the line of its row", function()
  for rows, message in pairs {
    ["###\n##\n###"] = "game.lua:4: map 'm': row 2 has 2 tiles where others have 3",
    ["####\n###\n###"] = "game.lua:3: map 'm': row 1 has 4 tiles where others have 3",
    ["###\n\n###"] = "game.lua:4: map 'm': row 2 has 0 tiles",
    ["###\n###\n#x#"] = "game.lua:5: map 'm': row 3, column 2: 'x' is not in the legend",
    [" "] = "map 'm': there are no rows",
  } do
    local script = '\nmap("m", { rows = [[\n' .. rows .. "\n]] })"
    t.contains(play.refusal(script), message)
    t.contains(play.refusal((script:gsub("\n", "\r\n"))), message)
  end
  t.contains(play.refusal 'map("m", { rows = "#", tile_size = 0 })', "game.lua:1: tile_size must be at least 1")
  t.contains(play.refusal 'map("m", { rows = (("#"):rep(5000) .. "\\n"):rep(4000) })', "more than the limit")
end)

t.case("a map of a million tiles is crossed in one tick and reloaded", function()
  t.write("game.lua", [[
    local gravity = tunable("gravity", 0)
    local wall = ("#"):rep(1000) .. "\n"
    map("world", { rows = wall .. ("#" .. ("."):rep(998) .. "#\n"):rep(998) .. wall })
    body("hero", { x = 50, y = 50, size = 10, vx = 1e11, vy = 0.9e11, gravity = gravity })
  ]])
  local hero = play.trace("game.lua", 3, "2 set gravity=1\n")[3].bodies.hero
  t.equal({ hero.x, hero.y }, { 19975, 19975 })
end)

t.case("bodies are drawn in order of z however many there are, with the map at 0", function()
  t.ok { "sim", t.write("game.lua", [[
    game { size = { 100, 20 }, background = "#000000" }
    kind("spot", { size = 20, y = 10 })
    map("one", { legend = { ["#"] = { color = "#0000ff" } }, rows = "##..." })
    on("tick", function()
      spawn("spot", { x = 50, z = 9000, color = "#00ff00" })
      spawn("spot", { x = 30, z = 0.5, color = "#00ff00", frozen = true })
      for _ = 1, 9000 do spawn("spot", { x = 50 + 20 * random(0, 1), z = 1 + 8000 * random(), color = "#ff0000" }) end
      for i = 1, 20 do spawn("spot", { x = 10, z = -i, color = "#ff0000", frozen = true }) end
      spawn("spot", { x = 70, z = 9000, color = "#00ff00" })
    end)
  ]]), "--ticks", 1, "--screenshot", "shot.png" }
  local picture = t.image "shot.png"
  t.equal({ picture:pixel(10, 10), picture:pixel(30, 10), picture:pixel(50, 10), picture:pixel(70, 10) },
    { "#0000ff", "#00ff00", "#00ff00", "#00ff00" })
end)
