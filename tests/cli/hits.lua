-- Hits between bodies: layers, shapes, sweeping and crowds.
local t = require "support"
local play = require "support.play"

local TELL = [[ on("hit", function(who, what) print(game.tick, who.kind, what) end) ]]

t.case("only a body that lists a layer is told of it", function()
  t.equal(play.printed([[
    body("hero", { hits = "enemy" })
    body("bat", { layer = "enemy" })
    body("rat", { layer = "enemy", hits = { "hero" } })
    body("asleep", { layer = "enemy", collides = false })
    body("coin", {})
  ]] .. TELL, 1), { "1 hero bat", "1 hero rat", "1 rat hero" })
end)

t.case("edges that only touch do not hit, and nor do the corners of circles", function()
  t.equal(play.printed([[
    body("a", { size = 10, shape = "circle", hits = { "b", "c", "d", "e" } })
    body("b", { size = 10, x = 10 })
    body("c", { size = 10, x = 7.1, y = 7.1, shape = "circle" })
    body("d", { size = 10, x = -8.6, y = 8.6 })
    body("e", { size = 10, x = -8.5, y = -8.5 })
  ]] .. TELL, 1), { "1 a e" })
end)

t.case("a shot at any speed hits the nearest thing in its way first", function()
  for _, speed in ipairs { 1000, 1e6 } do
    t.equal(play.printed(([[
      body("far", { x = 900, size = 1, layer = "target" })
      body("near", { x = 300, size = 1, layer = "target" })
      body("aside", { x = 100, y = 1, size = 1, layer = "target" })
      body("shot", { size = 1, vx = %g, hits = "target" })
      on("hit", function(shot, what) print(what); shot:remove() end)
    ]]):format(speed), 3), { "near" })
  end
end)

t.case("a body that turns back is hit once", function()
  t.equal(play.printed([[
    body("post", { x = 20, size = 10 })
    body("ball", { size = 10, vx = 4, hits = "post" })
    on("hit", function(ball) print(game.tick); ball.vx = -ball.vx end)
  ]], 10), { "3" })
end)

t.case("in a random crowd the hits are those that trying every pair finds", function()
  local script = [[
    local KINDS = { "a", "b", "c" }
    kind("a", { hits = { "a", "b" } })
    kind("b", { hits = "c" })
    kind("c", {})
    local WANTED = { aa = true, ab = true, bc = true }
    local expected, total = {}, 0
    on("tick", function()
      assert(not next(expected), "a hit was missed")
      if game.tick == 12 then print(total) end
      for _, old in ipairs(bodies()) do old:remove() end
      local spread, centre = 10 ^ (1.5 + 2 * random()), random(-1, 1) * 10 ^ random(8)
      for _ = 1, random(200) do
        local size = 2 ^ (random() ^ 4 * 10)
        spawn(KINDS[random(3)], { x = centre + spread * random(), y = spread * random() - centre,
          size = { size * (0.5 + random()), size * (0.5 + random()) } })
      end
      spawn("a", { x = 1e11, y = random(0, 1) * 1e11 })
      local all = bodies()
      for _, a in ipairs(all) do
        for _, b in ipairs(all) do
          if a ~= b and WANTED[a.kind .. b.kind] and math.abs(a.x - b.x) < (a.width + b.width) / 2
            and math.abs(a.y - b.y) < (a.height + b.height) / 2 then
            expected[a.x .. " " .. b.x], total = true, total + 1
          end
        end
      end
    end)
    on("hit", function(a, _, b)
      assert(expected[a.x .. " " .. b.x], "a hit is false or repeated")
      expected[a.x .. " " .. b.x] = nil
    end)
  ]]
  for seed = 1, 4 do t.between(tonumber(play.printed(script, 12, "--seed", seed)[1]), 300, math.huge) end
end)

-- A crowd that flies, falls and bounces for many ticks, while a script steers, moves, resizes, adds and removes some.
local CROWD = [[
  local shape, unrest = tunable("shape", "box", { choices = { "box", "circle" } }), tunable("unrest", 0)
  local SIDE, KINDS, WANTED = 500, { "a", "a", "b", "c" }, { aa = true, ab = true, bc = true }
  for name, hits in pairs { a = { "a", "b" }, b = "c", c = {} } do
    kind(name, { hits = hits, shape = shape, bounce = 1, left_wall = 0, right_wall = SIDE, ceiling = 0, floor = SIDE })
  end
  if tunable("walled", false) then body("wall", { x = SIDE / 2, y = SIDE / 2, size = { 9, 200 }, solid = true }) end
  local crowd, told, total = {}, {}, 0

  local function speed() return (random() - 0.5) * (random(30) == 1 and 80 or 4) end
  local function add()
    crowd[#crowd + 1] = { seen = game.tick + 2, body = spawn(KINDS[random(4)], { x = random() * SIDE,
      y = random() * SIDE, vx = speed(), vy = speed(), gravity = random(0, 3) // 3 / 20,
      size = 2 + 40 * random() ^ 6 }) }
  end
  local function shift(one, by) one.body.x, one.seen = one.body.x + by, math.max(one.seen, game.tick + 1) end
  local DISTURBANCES = {
    add,
    function(_, index) table.remove(crowd, index).body:remove() end,
    function(one) shift(one, (random() - 0.5) * 10 ^ random(0, 2)) end,
    function(one) one.body.vx, one.body.vy = speed(), speed() end,
    function(one) one.body.hit_scale = 0.5 + 2 * random() end,
    function(one) one.body.collides = not one.body.collides end,
    function(one) one.body.frozen = not one.body.frozen end,
  }

  -- When a point that starts at x, y comes within reach of the origin, and when it leaves again.
  local function crossing(x, y, dx, dy, reach)
    if shape == "box" then
      local a, b, c, d = (-reach - x) / dx, (reach - x) / dx, (-reach - y) / dy, (reach - y) / dy
      return math.max(math.min(a, b), math.min(c, d)), math.min(math.max(a, b), math.max(c, d))
    end
    local squared, towards, outside = dx * dx + dy * dy, -x * dx - y * dy, x * x + y * y - reach * reach
    if squared == 0 then return -math.huge, outside < 0 and math.huge or -math.huge end
    local root = math.sqrt(math.max(towards * towards - squared * outside, 0))
    return (towards - root) / squared, (towards + root) / squared
  end

  local function try_every_pair()
    local hits = {}
    for i, a in ipairs(crowd) do
      for j = i + 1, a.collides and #crowd or 0 do
        local b = crowd[j]
        if b.collides and (WANTED[a.kind .. b.kind] or WANTED[b.kind .. a.kind]) then
          local enters, leaves = crossing(a.x - b.x, a.y - b.y, a.dx - b.dx, a.dy - b.dy, a.reach + b.reach)
          local parting = enters < 0 and leaves < 1 and game.tick > math.max(a.seen, b.seen)
          if enters < leaves and enters < 1 and leaves > 0 and not parting then
            hits[#hits + 1] = { a, b, order = (math.max(enters, 0) * 4096 // 1 * 1000 + i) * 1000 + j }
          end
        end
      end
    end
    table.sort(hits, function(first, second) return first.order < second.order end)
    return hits
  end

  local function check()
    for _, one in ipairs(crowd) do one.dx, one.dy = one.body.x - one.x, one.body.y - one.y end
    for _, hit in ipairs(try_every_pair()) do
      for side = 1, 2 do
        if WANTED[hit[side].kind .. hit[3 - side].kind] then
          local got = table.remove(told, 1)
          assert(got and got[1] == hit[side].body and got[2] == hit[3 - side].body, "a hit is missed or out of order")
          total = total + 1
        end
      end
    end
    assert(#told == 0, "a hit is false or repeated")
  end

  on("hit", function(who, what, other) if #what == 1 then told[#told + 1] = { who, other } end end)
  on("tick", function()
    check()
    while #crowd < 100 do add() end
    for _ = 1, (random() + unrest) // 1 do
      local index = random(#crowd)
      DISTURBANCES[random(#DISTURBANCES)](crowd[index], index)
    end
    for _, one in ipairs(crowd) do
      local it = one.body
      one.x, one.y, one.reach, one.kind, one.collides = it.x, it.y, it.width * it.hit_scale / 2, it.kind, it.collides
    end
    if game.tick == 200 then print(total) end
  end)
]]

t.case("in a moving crowd the hits, and their order, are those that sweeping every pair finds", function()
  for seed = 1, tonumber(os.getenv "SEEDS" or 12) do
    local lines = play.printed(CROWD, 200, "--seed", seed, "--set", "unrest=" .. ({ 0.2, 1, 30 })[seed % 3 + 1],
      "--set", "shape=" .. (seed % 2 == 0 and "box" or "circle"), "--set", "walled=" .. tostring(seed % 4 < 2))
    t.between(tonumber(lines[1]), 300, math.huge)
  end
end)

t.case("a reload that changes who hits whom takes effect at once", function()
  local script = [[
    body("hero", { hits = "%s" }) body("coin", {}) body("gem", {}) body("thief", { x = 99, hits = { "coin", "gem" } })
  ]] .. TELL
  t.write("other.lua", script:format "gem")
  local lines = play.printed(script:format "coin", 3, "--input", t.write("input.txt", "3 reload other.lua\n"))
  t.equal({ lines[2], lines[#lines] }, { "2 hero coin", "3 hero gem" })
end)

local PILE = [[
  local grain = kind("grain", { size = 20, hits = "grain" })
  local told = 0
  on("hit", function() told = told + 1 end)
  on("tick", function()
    for i = 1, game.tick == 1 and %d or 0 do spawn(grain, { x = i / 100 }) end
    if game.tick > 1 then print(told, grain:touching(grain)) end
    told = 0
  end)
]]

t.case("in a pile every pair meets, and each side is told", function()
  t.equal(play.printed(PILE:format(200), 3), { "39800 19900", "39800 19900" })
end)

t.case("a million pairs meet, and more are an error", function()
  t.equal(play.printed((PILE:format(1414):gsub('on%("hit"[^\n]*', "")), 2), { "0 998991" })
  t.contains(play.refusal(PILE:format(1415)), "limit of 1000000 pairs")
  t.contains(play.refusal(PILE:format(100000)), "limit of 1000000 pairs")
end)

t.case("as many bodies as are allowed can all hit one another", function()
  t.equal(play.printed([[
    local box = kind("box", { size = 8, hits = "box", vx = 1 })
    on("tick", function()
      for i = 1, game.tick == 1 and 200000 or 0 do spawn(box, { x = i % 500 * 20, y = i // 1000 * 20 }) end
      if game.tick == 3 then print(box:touching(box)) end
    end)
  ]], 3), { "99999" })
end)

t.case("each body of a crowd touches as many as its hits told of", function()
  t.equal(play.printed([[
    kind("ant", { hits = { "ant", "bee" } })
    kind("bee", { hits = "ant" })
    local told, total = {}, 0
    on("hit", function(body, what) told[body][what] = told[body][what] + 1 end)
    on("tick", function()
      for _, body in ipairs(bodies()) do
        for what, count in pairs(told[body]) do
          if body.kind == "ant" or what == "ant" then assert((body:touching(what) or 0) == count) end
          told[body][what], total = 0, total + count
        end
        if random(10) == 1 then body:remove() end
      end
      for _ = 1, 20 do
        told[spawn(random(2) == 1 and "ant" or "bee", { x = random(200), y = random(99), vx = random(-3, 3) })] =
          { ant = 0, bee = 0 }
      end
      if game.tick == 40 then print(total > 1000) end
    end)
  ]], 40), { "true" })
end)

t.case("touching outlasts a reload that reorders the kinds", function()
  local ending = [[ on("tick", function() print(body "hero":touching "coin") end) ]]
  t.write("other.lua", [[ body("coin", {}) body("new", {}) body("hero", { hits = "coin" }) ]] .. ending)
  local script = [[ body("hero", { hits = "coin" }) body("coin", {}) ]] .. ending
  local lines = play.printed(script, 2, "--input", t.write("input.txt", "2 reload other.lua\n"))
  t.equal({ lines[1], lines[#lines] }, { "false", "1" })
end)

t.case("mistakes are named, with their line", function()
  for script, message in pairs {
    ['kind("coin", {})\nbody("hero", { hits = "cion" })'] = "game.lua:2: hits: no body, kind or layer is named 'cion'",
    ['kind("bat", { layer = "enemy" })\nbody("hero", { hits = "bat" })'] = "game.lua:2: hits: 'bat' is in the layer",
    ['\nbody("hero", { size = -4 })'] = "game.lua:2: size must be at least 0",
    ['\nbody("hero", { solid = 1 })'] = "game.lua:2: solid must be",
    ['local a = body("a", {})\non("tick", function() a.hits = "a" end)'] = "game.lua:2: 'hits' belongs in the decl",
    ['local a = body("a", {})\non("tick", function() a:touching "a" end)'] = "game.lua:2: touching: neither",
  } do
    t.contains(play.refusal(script), message)
  end
end)
