-- Arguments and tables of options, throughout the script API.
local t = require "support"
local play = require "support.play"

t.case("the narrower of two fields wins, however the table lies in memory", function()
  t.equal(play.printed([[
    local own = {}
    for i = 1, 40 do own["f" .. i] = 0 end
    kind("crate", { fields = own })
    on("tick", function()
      for extra = 0, 40 do
        local fields = { size = 10, width = 20, hit_size = 4, hit_height = 6 }
        for i = 1, extra do fields["f" .. i] = i end
        local crate = spawn("crate", fields)
        assert(crate.width == 20 and crate.height == 10 and crate.hit_width == 4 and crate.hit_height == 6)
      end
      print(#bodies())
    end)
  ]], 1), { "41" })
end)

local DECLARED = [[
  local hero, coin = body("hero", { hits = "coin" }), kind("coin", {})
  local level = map("level", { rows = "##" })
  action "jump" burst("puff", {}) event "ring"
]]

--- The message for a line of code, which runs while loading, in a tick or while drawing.
local function refusal(when, code)
  local line = when == "load" and code or ("on(%q, function() %s end)"):format(when, code)
  t.write("game.lua", DECLARED .. line)
  return t.pipit { "sim", "game.lua", "--ticks", 1, "--screenshot", "a.png", status = 1 }.stderr
end

-- Each call has all the arguments that it takes.
local FULL = {
  load = [[ game({}) extends("flappy",{}) tunable("a",1,{}) group("g",{}) preset("p",{}) state("s",{}) on("tick",print)
    action("a",{}) body("b",{}) kind("k",{}) pipes({}) map("m",{}) map({}) camera({}) sprite("a.png",{}) layer("l",{})
    burst("b",{}) behaviour(coin,"a",{}) bot(print) check("c",print) lesson({}) readout("r",1,{}) plot("p",print,{})
    read("a.txt") random(1,2) clamp(1,2,3) lerp(1,2,3) saved("k",1) music(false,1) ]],
  tick = [[ go("main") reset(nil) held("jump") cancel("ring") spawn(coin,{}) bodies(coin) hero:remove(nil)
    hero:touching(coin) level:enter(nil) level:tile(1,1,"l") level:set(1,1,".","l")
    level:properties(1,1,"l") level:objects("c") burst("puff",hero) burst("puff",1,2) shake(1,2)
    sound("a.wav",1) save("k",1) send("share",1) physics.stroke(hero,{}) physics.polygon(hero,{}) physics.points(hero)
    physics.simplify({},1) physics.at(1,1,1,"any") physics.ray(1,1,2,2,1,"any") physics.route({},1,1,1,1) ]],
  draw = [[ draw.rect(1,1,1,1,{}) draw.circle(1,1,1,{}) draw.line({},{}) draw.polygon({},{}) draw.text("a",1,1,{})
    draw.image("a.png",1,1,{}) draw.measure("a",{}) draw.position(hero) ]],
}

t.case("an argument too many is an error in every function", function()
  for when, calls in pairs(FULL) do
    for call in calls:gmatch "%S+" do
      local extended = call:gsub("nil%)$", ")"):gsub("%)$", ",1.5)"):gsub("%(,", "(")
      t.matches(refusal(when, extended), "game.lua:4: " .. call:match "(%w+)%(" .. " was given 1 argument too many")
    end
  end
end)

t.case("a nil at the end is no argument, and reset can be a handler", function()
  t.equal(play.printed([[
    state("a", { tick = function() game.score = clamp(5, 0, 9, nil) go("b", nil) end })
    state("b", { enter = reset, tick = function() print(game.score) end })
  ]], 2), { "0" })
end)

t.case("an option that would do nothing is an error", function()
  for code, message in pairs {
    ['tunable("a", true, { max = 3 })'] = "min, max and step are for",
    ['tunable("a", "x", { choices = { "x", other = "y" } })'] = "choices must be a plain list",
    ["lesson { { sliders = { gravity = true } } }"] = "sliders must be a plain list",
    ['plot("p", print, { mark = "here" })'] = "mark must be a number or a function",
    ['map { rows = "#", legend = { ["#"] = { frame = 2 } } }'] = "a frame needs a sprite",
    ['body("b", { rigid = "moving", floor = 400 })'] = "a rigid body has no floor",
    ['body("b", { color = { 1, 1, 1, 1, 1 } })'] = "up to four parts",
    ['body("b", { color = "#fff", colour = "#000" })'] = "color is given twice",
    ['on("draw", function() draw.line { x = 1, y = 2 } end)'] = "the points must be a plain list",
    ['on("draw", function() draw.image("flappy/bird.png", 0, 0, { corner = 3 }) end)'] = "corner is for",
  } do
    t.contains(refusal("load", code), message)
  end
end)

t.case("the usual spellings work", function()
  t.equal(play.printed([[
    game { pixels_per_meter = 30 }
    local dot = kind("dot", { colour = "#f00" })
    layer("sky", { colour = "#00f", bottom_colour = "#fff" })
    pipes { score_at = "center", curve = function() return { gap = 99, speed = 1, spacing = 200 } end }
    behavior(dot, "idle", { idle = {} })
    on("draw", function() draw.text("a", 1, 1, { align = "center", colour = "#0f0" }) end)
    on("tick", function()
      local plain, blue = spawn(dot), spawn(dot, { colour = "#00f" })
      pipes[1].colour, dot = "#123456", plain.colour
      plain.colour = "#0f0"
      print(game.pixels_per_metre, dot, plain.color, blue.color, pipes.score_at, pipes[1].color, blue.state)
    end)
  ]], 1, "--screenshot", "a.png"), { "30.0 #ff0000 #00ff00 #0000ff centre #123456 idle" })
end)

t.case("a script's own `colour` and `behavior` stay its own", function()
  t.equal(play.printed([[
    behavior = behavior or "calm"
    kind("gem", { fields = { colour = "red" } })
    on("tick", function()
      local gem = spawn("gem", { colour = "blue", color = "#00f" })
      gem.colour = gem.colour .. "!"
      print(behavior, gem.colour, gem.color, spawn("gem").colour)
    end)
  ]], 1), { "calm blue! #0000ff red" })
end)

t.case("a map needs no name", function()
  t.equal(play.printed([[
    local first, second = map { rows = "##" }, map(nil, { rows = "###" })
    on("tick", function() print(map() == first, first.width, second.name, second.width) end)
  ]], 1), { "true 40 map 2 60" })
end)
