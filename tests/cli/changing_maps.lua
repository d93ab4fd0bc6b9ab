-- Tiles and a camera that play changes, through rounds, reloads and recordings.
local t = require "support"
local play = require "support.play"

local function said(script, ticks, input, ...)
  local lines = play.printed(script, ticks, "--input", t.write("input.txt", input or ""), ...)
  local kept = {}
  for _, line in ipairs(lines) do kept[#kept + 1] = line:match "^= (.*)" end
  return (table.concat(kept, "|"):gsub("%.0%f[%D]", ""))
end

local function hash(script, ...) return t.json { "sim", t.write("game.lua", script), "--ticks", 3, ... }.hash end

local SHOW = [[
  local function show()
    local level, text = map(), ""
    for row = 0, level.rows - 1 do
      for column = 0, level.columns - 1 do text = text .. level:tile(column * 20, row * 20) end
      text = text .. "/"
    end
    print("=", text)
  end
]]

t.case("a tile that is set stops bodies, one that is cleared lets them go, and a new round has neither", function()
  t.equal(said([[
    local level = map { rows = "..\n..\n#." }
    local left, right = body("left", { x = 10, size = 4, gravity = 5, floor = 99 }),
      body("right", { x = 30, size = 4, gravity = 5, floor = 99 })
    on("tick", function()
      if game.tick == 1 then level:set(10, 50, ".") level:set(30, 30, "#") end
      if game.tick % 20 == 0 then print("=", left.y, right.y) reset() end
    end)]], 40), "99 18|38 99")
end)

t.case("play can generate a blank map from pieces of text, whose markers then place bodies", function()
  t.equal(said(SHOW .. [=[
    kind("coin", {})
    local cave = map("cave", { columns = 4, rows = 3, legend = { ["█"] = {}, o = "coin" } })
    on("enter", function()
      for x = -20, 60, 40 do cave:set(x, 20, [[
        █o
        .█
      ]]) end
      cave:enter()
      show()
      for _, coin in ipairs(bodies "coin") do print("=", coin.x, coin.y) end
    end)]=], 1), "..../o█o█/█.█./|10 30|50 30")
end)

t.case("a reload keeps play's tiles, unless the author changed the same one", function()
  local script = SHOW .. [[
    local level = map("level", { legend = { ["#"] = {}, x = {} }, rows = "####" })
    on("tick", function() if game.tick == 1 then level:set(0, 0, "x.x") else show() end end)]]
  t.write("edited.txt", (script:gsub('"####"', '"##.#a"'):gsub("x = {}", "a = {}, x = {}")))
  t.equal(said(script, 4, "3 reload\n4 reload edited.txt\n", "--record", "run.json"), "x.x#/|x.x#/|x..#a/")
  t.ok { "replay", "run.json", "--verify" }
end)

t.case("the hash knows which tiles differ, and not how they came to", function()
  local function after(edits)
    return hash(('local m = map { rows = "#..#" } on("enter", function() %s end)'):format(edits))
  end
  t.equal(after 'm:set(20, 0, "#") m:set(20, 0, ".")', after "")
  t.equal(after 'm:set(20, 0, "##")', after 'm:set(40, 0, "#") m:set(20, 0, "#")')
  t.differs(after 'm:set(20, 0, "#")', after "")
  t.differs(after 'm:set(20, 0, "#")', after 'm:set(40, 0, "#")')
end)

t.case("random edits read back as a table of them does, across reloads", function()
  t.equal(said([[
    local level, model = map { columns = 50, rows = 37, tile_size = 1, legend = { a = {}, b = {} } }, {}
    on("tick", function()
      for _ = 1, 300 do
        local x, y, tile = random(-2, 52), random(-2, 39), ({ "a", "b", "." })[random(3)]
        if level:set(x, y, tile) then model[y * 100 + x] = tile end
      end
      for y = 0, 36 do for x = 0, 49 do assert(level:tile(x, y) == (model[y * 100 + x] or ".")) end end
      if game.tick == 12 then print "= same" end
    end)]], 12, "4 reload\n9 reload\n"), "same")
end)

t.case("what drawing sets is undone", function()
  local script = 'local m = map { rows = "#." } on("draw", function() m:set(20, 0, "#") end)'
  t.equal(hash(script, "--screenshot", "out.png"), hash(script))
end)

t.case("mistakes with tiles are named", function()
  for call, message in pairs {
    ['m:tile(1, 1, ".")'] = "map:set(x, y, tile) changes a tile", ['m:set(1, 1, "?")'] = "'?' is not in the legend",
    ["m:set(1, 1)"] = "the tile must be a string", ["m.x = 3"] = "can only be read",
  } do
    t.contains(play.refusal(('local m = map { rows = "#" }\non("tick", function() %s end)'):format(call)), message)
  end
  t.contains(play.refusal "map { columns = 5000, rows = 5000 }", "more than the limit")
  t.contains(play.refusal 'map { file = "a.tmx", tile_size = 8 }', "takes no legend or tile_size")
end)

-- The camera.

local WATCHED = [[
  game { size = { 100, 100 } }
  local hero, bat = body("hero", { x = 200, y = 300 }), kind("bat", {})
  camera { follow = hero, ease = 1 }
  local steps = { %s }
  on("tick", function()
    if game.tick > 1 then print("=", camera()) end
    if steps[game.tick] then steps[game.tick]() end
  end)
]]

local function steps(...) return WATCHED:format("function() " .. table.concat({ ... }, " end, function() ") ..
  " end") end

t.case("play changes the camera's bounds, target and zoom, and a new round has them as declared", function()
  t.equal(said(steps("camera { left = 180 }", "camera { left = false, zoom = 2 }",
    "spawn(bat, { x = 9 }) camera { follow = spawn(bat, { x = 500, y = 500 }) }", "camera { y = 0 }",
    "camera { follow = hero }", "camera { follow = false } hero.x = 0", "reset()"), 8),
    "180 250|175 275|475 475|475 -25|175 275|175 275|150 250")
end)

t.case("a reload keeps what play did to the camera, and takes the author's other changes", function()
  local script = steps "camera { follow = spawn(bat, { x = 500, y = 500 }), left = 490 }"
  t.write("edited.txt", (script:gsub("ease = 1", "ease = 1, zoom = 4"):gsub("local hero", 'kind("new", {}) %0')))
  t.equal(said(script, 4, "3 reload edited.txt\n"), "490 450|498.75 487.5|490 487.5")
end)

t.case("zoom scales the world, and not what is drawn on the screen", function()
  t.ok { "sim", t.write("game.lua", [[
    game { size = { 100, 100 }, background = "#000" }
    map { rows = "#", tile_size = 10, x = 60, y = 60, legend = { ["#"] = { color = "#00f" } } }
    camera { follow = body("hero", { x = 65, y = 50, size = 10, color = "#f00" }), zoom = 3, left = 0, right = 200,
      bottom = 200 }
    on("draw", function() draw.rect(0, 0, 5, 5, "#0f0") draw.rect(50, 50, 2, 2, { color = "#ff0", world = true }) end)
  ]]), "--ticks", 1, "--screenshot", "out.png" }
  local image = t.image "out.png"
  t.equal({ image:count("#ff0000", { 35, 35, 30, 30 }), image:count "#0000ff", image:count "#00ff00",
    image:count "#ffff00" },
    { 900, 600, 25, 36 })
end)
