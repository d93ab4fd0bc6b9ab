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

t.case("in a pile every body is told, the player misses nothing, and the pairs are not squared", function()
  local lines = play.printed([[
    local grain = kind("grain", { hits = "grain", fields = { told = false } })
    local hero = body("hero", { hits = "grain" })
    on("hit", function(who) if who ~= hero then who.told = true end end)
    on("tick", function()
      if game.tick == 1 then for _ = 1, 5000 do spawn(grain) end return end
      for _, one in ipairs(bodies(grain)) do assert(one.told) end
      print(hero:touching(grain))
      print(grain:touching(grain))
    end)
  ]], 2)
  t.equal(lines[1], "5000")
  t.between(tonumber(lines[2]), 5000, 5000 * 40)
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
