-- Sprite sheets from Aseprite, plain ones, and their animations.
local t = require "support"
local scene = require "support.scene"

local RED, GREEN, BLUE, BLACK = "#ff0000", "#00ff00", "#0000ff", "#000000"
local SHEET = 'sprite("sheet.png", { file = "sheet.json" })\n'
local FRAME = [[{ "frame": { "x": %d, "y": 0, "w": 10, "h": 10 }, "rotated": false, "trimmed": true,
  "spriteSourceSize": { "x": 20, "y": 0, "w": 10, "h": 10 }, "sourceSize": { "w": 30, "h": 20 }, "duration": %d }]]

-- Red, green and blue, each trimmed to the top right of its canvas. The hash's names are not in alphabetical order.
local function export(layout, tags)
  scene.picture("sheet.png", { "rgb" })
  local frames = {}
  for i, ms in ipairs { 100, 200, 100 } do
    frames[i] = (layout == "hash" and ('"hero %d.aseprite": '):format(8 + i - 1) or "") .. FRAME:format(10 * i - 10, ms)
  end
  t.write("sheet.json", ('{ "frames": %s, "meta": { "frameTags": [%s] } }'):format(
    (layout == "hash" and "{%s}" or "[%s]"):format(table.concat(frames, ",")), tags or ""))
end

local function hero(fields)
  return ('game { tick_rate = 10 }\nlocal hero = body("hero", { x = 50, y = 50, sprite = "sheet.png", %s })\n')
    :format(fields)
end

-- The colour's letter after each tick of 100 ms.
local function letters(script, ticks)
  local seen = ""
  for tick = 0, ticks - 1 do
    seen = seen .. (({ [RED] = "r", [GREEN] = "g", [BLUE] = "b" })[scene.shot(script, tick):pixel(57, 45)] or "?")
  end
  return seen
end

t.case("both layouts play their frames in order, each for its duration", function()
  for _, layout in ipairs { "hash", "array" } do
    export(layout)
    t.equal(letters(SHEET .. hero "", 5), "rggbr", layout)
  end
end)

t.case("a tag has its direction and its repeats", function()
  for options, expected in pairs {
    ['"direction": "reverse"'] = "bggrb", ['"direction": "pingpong"'] = "rggbggrg", ['"repeat": "1"'] = "rggbbb",
    ['"direction": "pingpong_reverse", "repeat": "2"'] = "bggrggbbb",
  } do
    export("array", ('{ "name": "walk", "from": 0, "to": 2, %s }'):format(options))
    t.equal(letters(SHEET .. hero 'animation = "walk"', #expected), expected, options)
  end
end)

t.case("a trimmed frame keeps its place when it is flipped, scaled or turned", function()
  export "hash"
  for fields, box in pairs {
    [""] = { 55, 40, 10, 10 }, ["flip_x = true"] = { 35, 40, 10, 10 }, ["scale_y = -2"] = { 55, 50, 10, 20 },
    ["angle = math.pi / 2"] = { 50, 55, 10, 10 },
  } do
    t.equal(scene.shot(SHEET .. hero(fields), 0):count(RED, box), box[3] * box[4], fields)
  end
end)

t.case("play knows when an animation ends, and naming it again does not restart it", function()
  scene.picture("sheet.png", { "rgb" })
  t.write("main.lua", 'sprite("sheet.png", { frames = 3, animations = { die = { from = 3, to = 1, loop = false } } })\n'
    .. hero "" .. [[on("tick", function()
      if game.tick >= 3 then hero.animation = "die" end
      print(hero.animation, hero.animation_done)
    end)]])
  t.write("input.txt", "5 reload main.lua")
  t.equal(t.ok { "sim", "main.lua", "--ticks", 6, "--input", "input.txt" }.stderr:gsub("%s+", " "),
    "false true false true die false die false die false die true ")
end)

t.case("draw.image takes a part of a picture, or an animation", function()
  scene.picture("sheet.png", { "rgb" })
  local image = scene.shot [[sprite("sheet.png", { frames = 3, animations = { last = { 3 } } })
    on("draw", function()
      draw.image("sheet.png", 20, 20, { source = { 5, 0, 10, 4 }, scale = 2 })
      draw.image("sheet.png", 70, 70, { animation = "last" })
    end)]]
  t.equal({ image:count(RED), image:count(GREEN), image:count(BLUE) }, { 80, 80, 100 })
  scene.expect(image, { { 10, 16, RED }, { 29, 23, GREEN }, { 30, 23, BLACK } })
end)

t.case("a wrong sheet or animation gets its file and its cause", function()
  export("array", '{ "name": "walk", "from": 0, "to": 2 }')
  local good = t.read "sheet.json"
  t.contains(scene.refusal(SHEET .. hero 'animation = "wlak"'),
    "sheet.png has no animation 'wlak'; did you mean 'walk'?")
  t.contains(scene.refusal('on("draw", function() draw.image("sheet.png", 0, 0, { source = { 25, 0, 9, 9 } }) end)'),
    "source lies outside sheet.png, which is 30 x 10")
  t.contains(scene.refusal 'sprite("sheet.png", { frames = 3, animations = { a = { 4 } } })', "frames are 1 to 3")
  for cause, text in pairs {
    ["sheet.json: tag 1, 'walk', ends at frame 8 of 3"] = good:gsub('"to": 2', '"to": 7'),
    ['sheet.json: frame 1: "duration" must be a number'] = good:gsub('"duration": 100', '"duration": "long"'),
    ["frame 3 lies outside sheet.png"] = good:gsub('"frame": { "x": 20', '"frame": { "x": 25'),
    ["sheet.json: frame 1 is rotated"] = good:gsub('"rotated": false', '"rotated": true'),
    ['sheet.json has no "frames"'] = "[]",
    ["sheet.json:2:"] = good:sub(1, 150),
  } do
    t.write("sheet.json", text)
    t.contains(scene.refusal(SHEET), cause)
  end
end)

t.case("a pack takes the JSON", function()
  export "hash"
  t.write("mine/main.lua", scene.GAME .. SHEET .. hero "")
  t.run { "mv", "sheet.png", "sheet.json", "mine", status = 0 }
  t.ok { "pack", "mine", "-o", "mine.zip" }
  t.ok { "sim", "mine.zip", "--ticks", 1, "--screenshot", "shot.png" }
  t.equal(t.image("shot.png"):count(GREEN), 100)
end)
