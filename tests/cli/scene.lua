-- What a script can put on the screen, checked in the pixels of --screenshot.
local t = require "support"
local see = require "support.scene"

local RED, GREEN, BLUE, WHITE, BLACK = "#ff0000", "#00ff00", "#0000ff", "#ffffff", "#000000"
local picture, shot, drawn, expect, refusal = see.picture, see.shot, see.drawn, see.expect, see.refusal
local PIPES = [[pipes { width = 20, first_x = 40, count = 1, moving = false, color = "#00ff00",
  curve = function() return { gap = 30, speed = 1, spacing = 500 } end, place = function(pipe) pipe.gap_y = 50 end }
]]

t.case("a pipe is drawn exactly where it collides", function()
  local image = shot(PIPES)
  t.equal(image:count(GREEN), 20 * 70)
  expect(image, { { 40, 34, GREEN }, { 40, 35, BLACK }, { 59, 64, BLACK }, { 59, 65, GREEN }, { 60, 65, BLACK } })
end)

t.case("a pipe's picture has its cap at the gap, and its last row stretched", function()
  picture("pipe.png", { "rr", "bb" })
  local image = shot(PIPES .. 'pipes.sprite, pipes.color = "pipe.png", "#ffffff"')
  expect(image, { { 50, 0, BLUE }, { 50, 34, RED }, { 50, 65, RED }, { 50, 99, BLUE } })
  t.equal(image:count(BLACK, { 40, 0, 20, 100 }), 20 * 30)
end)

t.case("a layer stands behind the pipes, between them and the bodies, or in front", function()
  local scene = PIPES .. 'body("dot", { x = 50, y = 90, size = 6, color = "#0000ff" })\n'
  local function with(fields) return shot(scene .. 'layer("band", { color = "#ff0000", ' .. fields .. " })") end
  expect(with "y = 80", { { 10, 79, BLACK }, { 10, 80, RED }, { 42, 90, GREEN }, { 50, 90, BLUE } })
  expect(with 'bottom = 0, height = 20, over = "pipes"', { { 42, 79, GREEN }, { 42, 90, RED }, { 50, 90, BLUE } })
  expect(with 'y = 80, over = "bodies"', { { 50, 90, RED } })
end)

t.case("a layer can be restyled, hidden, or put between two others", function()
  local base = 'layer("a", { color = "#ff0000" }) layer("b", { color = "#0000ff", y = 50 })\n'
  expect(shot(base .. 'layer("b", { color = "#00ff00" })'), { { 5, 49, RED }, { 5, 50, GREEN } })
  expect(shot(base .. 'layer("a", { visible = false })'), { { 5, 49, BLACK }, { 5, 50, BLUE } })
  expect(shot(base .. 'layer("c", { y = 25, over = "a" })'), { { 5, 24, RED }, { 5, 25, WHITE }, { 5, 50, BLUE } })
  expect(shot(base .. 'layer("a", { over = "b" })'), { { 5, 99, RED } })
end)

t.case("a layer repeats, and moves by its speed and its share of the scrolling", function()
  picture("strip.png", { "rb" })
  local strip = 'pipes.moving = true layer("strip", { image = "strip.png", y = 45, height = 10, %s })'
  for _, motion in ipairs { "speed = 0.5", "parallax = 0.5" } do
    local image = shot(PIPES .. strip:format(motion), 8)
    expect(image, { { 5, 50, RED }, { 6, 50, BLUE }, { 95, 50, BLUE }, { 96, 50, RED } })
  end
end)

t.case("a sprite plays its frames, row by row", function()
  picture("sheet.png", { "rg", "bw" })
  local script = [[sprite("sheet.png", { frames = 3, columns = 2, fps = 6 })
    body("dot", { x = 50, y = 50, sprite = "sheet.png" })]]
  for ticks, color in pairs { [5] = RED, [15] = GREEN, [25] = BLUE, [35] = RED } do
    expect(shot(script, ticks), { { 50, 50, color } })
  end
end)

t.case("a burst and a shake show, pass, and leave play alone", function()
  local still = 'body("dot", { x = 50, y = 50, color = "#0000ff" }) burst("puff", { color = "#ff0000" })\n'
  local function at_first(call)
    return still .. ('on("tick", function() if game.tick == 1 then %s end end)'):format(call)
  end
  local function hash() return t.json { "sim", "main.lua", "--ticks", 9 }.hash end
  local calm, calm_hash = shot(at_first ""), hash()
  for _, call in ipairs { 'burst("puff", 50, 50)', 'burst("puff", body "dot")', "shake(20, 400)" } do
    t.between(shot(at_first(call), 5):changed(calm), 30, 1000, call)
    t.equal(shot(at_first(call), 40):changed(calm), 0, call)
    t.equal(hash(), calm_hash, call)
  end
end)

t.case("shapes", function()
  t.equal(drawn 'draw.rect(10, 20, 30, 40, "#ff0000")':count(RED, { 10, 20, 30, 40 }), 1200)
  t.equal(drawn 'draw.rect(40, 60, -30, -40, "#ff0000")':count(RED, { 10, 20, 30, 40 }), 1200)
  local ring = drawn "draw.circle(50, 50, 20, { thickness = 5 })"
  expect(ring, { { 50, 50, BLACK }, { 67, 50, WHITE }, { 72, 50, BLACK } })
  expect(drawn "draw.line({ 10, 10, 90, 10, 90, 90 }, { thickness = 6 })", { { 90, 50, WHITE }, { 50, 50, BLACK } })
  expect(drawn "draw.polygon { 0, 0, 100, 0, 0, 100 }", { { 20, 20, WHITE }, { 80, 80, BLACK } })
  t.near(drawn "draw.rect(0, 0, 9, 9, { opacity = 0.5 })":rgb(4, 4), 128, 2)
end)

t.case("a backdrop is behind the pipes", function()
  local image = shot(PIPES .. 'on("backdrop", function() draw.rect(0, 0, 100, 100, "#ff0000") end)')
  expect(image, { { 5, 5, RED }, { 50, 5, GREEN } })
end)

t.case("only what is drawn in the world follows the camera", function()
  local image = shot [[camera { follow = body("eye", { x = 80, y = 50, visible = false }) }
    on("draw", function()
      draw.rect(40, 0, 10, 10, { color = "#ff0000", world = true })
      draw.rect(40, 20, 10, 10, "#0000ff")
    end)]]
  expect(image, { { 15, 5, RED }, { 45, 5, BLACK }, { 45, 25, BLUE } })
end)

t.case("a picture can be one frame, flipped, or stretched without its corners", function()
  picture("sheet.png", { "rg" })
  picture("panel.png", { "rgr", "gbg", "rgr" })
  t.equal(drawn 'draw.image("sheet.png", 50, 50, { width = 40 })':count(GREEN, { 50, 40, 20, 20 }), 400)
  expect(drawn 'draw.image("sheet.png", 50, 50, { flip_x = true })', { { 45, 50, GREEN }, { 55, 50, RED } })
  local frame = shot [[sprite("sheet.png", { frames = 2 })
    on("draw", function() draw.image("sheet.png", 50, 50, { frame = 2 }) end)]]
  t.equal({ frame:count(GREEN), frame:count(RED) }, { 100, 0 })
  local panel = drawn 'draw.image("panel.png", 50, 50, { width = 80, height = 60, slice = 10, corner = 5 })'
  t.equal({ panel:count(RED), panel:count(BLUE) }, { 4 * 5 * 5, 70 * 50 })
end)

t.case("text stays within what was measured, and wraps", function()
  local image = drawn [[local style = { size = 14, width = 80, color = "#ff0000" }
    local width, height = draw.measure("one two three four\nfive", style)
    assert(width <= 80 and height > 2.5 * 14)
    draw.text("one two three four\nfive", 5, 15, style)
    draw.rect(4, 5, width + 2, height + 2, "#0000ff")]]
  t.equal(image:count(BLUE) + image:count(BLACK), 1e4)
  t.equal(image:count(BLACK, { 88, 0, 12, 100 }), 1200)
  t.between(1e4 - drawn "draw.text(12345, 5, 50)":count(BLACK), 100, 1500)
end)

t.case("mistakes are named", function()
  for script, message in pairs {
    ['layer("sky", { paralax = 1 })'] = "did you mean 'parallax'",
    ['layer("sky", { over = "pipe" })'] = "did you mean 'pipes'",
    ['layer("sky", { y = 0, bottom = 0 })'] = "y or bottom, not both",
    ['burst("puff", {}) on("tick", function() burst("puf", 0, 0) end)'] = "did you mean 'puff'",
    ['on("tick", function() sound "none.wav" end)'] = "none.wav",
    ['on("tick", function() draw.rect(0, 0, 1, 1) end)'] = "only in a draw or backdrop handler",
    ['on("draw", function() draw.cirle(0, 0, 1) end)'] = "did you mean 'circle'",
    ['on("draw", function() draw.line { 1, 2, 3 } end)'] = "in pairs",
    ['on("draw", function() draw.rect(0 / 0, 0, 1, 1) end)'] = "x must be",
    ['on("draw", function() while true do draw.text(("x"):rep(1e4), 0, 0) end end)'] = "bytes of text",
    ['on("draw", function() draw.text(("x"):rep(1e5), 0, 0) end)'] = "limit of 10000 bytes",
    ['on("draw", function() while true do draw.rect(0, 0, 1, 1) end end)'] = "500000 shapes",
  } do
    local stderr = refusal(script)
    t.contains(stderr, "main.lua:2")
    t.contains(stderr, message)
  end
end)
