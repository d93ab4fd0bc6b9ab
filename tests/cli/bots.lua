local t = require "support"

local function analyze(game, ...)
  return (t.json { "analyze", game, ... })
end

local function flawless(game, ...)
  local result = analyze(game, "--bot", "perfect", "--runs", 40, "--max-score", 60, ...)
  t.equal(result.capped, 40, game .. " " .. table.concat({ ... }, " "))
end

t.case("perfect does not die on a fair course", function()
  flawless "flappy"
  for preset in t.read(t.root .. "/scripts/flappy.lua"):gmatch '\npreset%("([%w_]+)"' do
    flawless("flappy", "--preset", preset)
  end
end)

t.case("bots play other Flappies from their live values", function()
  flawless "pocket"
  flawless("pocket", "--set", "order=position_first", "--set", "ceiling=deadly")
  flawless "classic"
  flawless "moving"
  flawless "flip"
  for _, game in ipairs { "pocket", "classic", "moving" } do
    local novice = analyze(game, "--bot", "novice", "--runs", 300)
    local expert = analyze(game, "--bot", "expert", "--runs", 300)
    t.truthy(novice.reliable and expert.reliable, game)
    t.truthy(expert.mean_ci[1] > novice.mean_ci[2], game)
  end
end)

t.case("perfect copes with a flap that adds, and with a game that is upside down", function()
  flawless("flappy", "--set", "flap_mode=add")
  t.write("upside_down.lua", [[
game { size = { 480, 720 } }
action("flap", { "space" })
local bird = body("bird", { x = 120, y = 360, player = true, gravity = 0.4, gravity_scale = -1, ceiling = 0 })
pipes {
  first_x = 600,
  curve = function() return { gap = 150, speed = 3, spacing = 250 } end,
  place = function(pipe) pipe.gap_y = random(280, 440) end,
}
state("playing", { round = true, hit = "over", flap = function() bird.vy = 7 end,
  pass = function() game.score = game.score + 1 end })
state("over", {})
]])
  flawless "upside_down.lua"
end)

t.case("a bot does not see pipes that are off the screen", function()
  local function heights(gap_y)
    t.write("course.lua", ("extends('flappy')\npipes.place = function(pipe) pipe.gap_y = %d end\n"):format(gap_y))
    t.ok { "sim", "course.lua", "--bot", "perfect", "--ticks", 150, "--trace", "trace.jsonl" }
    local hidden, seen = {}, {}
    for _, tick in ipairs(t.trace "trace.jsonl") do
      table.insert(tick.pipes[1].x >= 480 and hidden or seen, tick.bodies.bird.y)
    end
    return hidden, seen
  end
  local hidden_high, seen_high = heights(150)
  local hidden_low, seen_low = heights(550)
  t.truthy(#hidden_high > 50)
  t.equal(hidden_high, hidden_low)
  t.differs(seen_high, seen_low)
end)

t.case("a bot's presses are an ordinary recording, and it starts the next round itself", function()
  local played = t.json { "sim", "flappy", "--bot", "novice", "--ticks", 9000, "--record", "run.rec",
    "--trace", "t.jsonl" }
  t.equal(t.json { "replay", "run.rec", "--verify" }.hash, played.hash)
  t.matches(t.read "t.jsonl", '"game_over".*"ready".*"playing"')
end)

local function press_ticks(...)
  t.ok { "sim", "flappy", "--set", "invincible=true", "--ticks", 3000, "--trace", "trace.jsonl", ... }
  local ticks = {}
  for _, tick in ipairs(t.trace "trace.jsonl") do
    if math.abs(tick.bodies.bird.vy + 7.18) < 1e-9 then ticks[#ticks + 1] = tick.tick end
  end
  return ticks
end

t.case("every:N presses every N ticks", function()
  local ticks = press_ticks("--bot", "every:35")
  t.equal(#ticks, 86)
  for index, tick in ipairs(ticks) do t.equal(tick, 35 * index - 34) end
end)

t.case("presses are never closer than the recovery time", function()
  local ticks, closest = press_ticks("--bot", "novice", "--bot-recovery", 250), math.huge
  for index = 2, #ticks do closest = math.min(closest, ticks[index] - ticks[index - 1]) end
  t.equal(closest, 15)
end)

local CATCH = [[
game { size = { 200, 200 } }
action("left", { "left" })
action("right", { "right" })
action("start", { "space" })
local cup, drop = body("cup", { x = 100, y = 190 }), body("drop", {})
local function release() drop.x, drop.y, drop.vy = random(60, 140), 0, 5 + game.score end
state("title", { start = "playing" })
state("playing", { round = true, enter = release, tick = function()
  cup.vx = (held "right" and 4 or 0) - (held "left" and 4 or 0)
  if drop.y < 190 then return end
  if math.abs(drop.x - cup.x) > 20 then return go "over" end
  game.score = game.score + 1
  release()
end })
state("over", {})
]]

t.case("a script's policy plays a game with other rules, and cannot cheat", function()
  t.write("catch.lua", CATCH)
  local refused = t.pipit { "analyze", "catch.lua", status = 1 }
  t.contains(refused.stderr, "cannot play this game")
  t.equal(refused.stdout, "")

  t.write("catch.lua", CATCH .. [[
bot(function()
  game.score = 150
  return game.state == "title" and "start", { left = drop.x < cup.x - 8, right = drop.x > cup.x + 8 }
end)
]])
  local perfect = analyze("catch.lua", "--bot", "perfect", "--runs", 60)
  local clumsy = analyze("catch.lua", "--bot-error", 150, "--runs", 60)
  t.between(perfect.median, 8, 40)
  t.truthy(clumsy.mean_ci[2] < perfect.mean_ci[1])
  local played = t.json { "sim", "catch.lua", "--bot", "expert", "--ticks", 300, "--record", "run.rec" }
  t.equal(t.json { "replay", "run.rec", "--verify" }.hash, played.hash)
end)

t.case("a policy's mistakes are named with their place", function()
  t.write("catch.lua", CATCH .. 'bot(function() return "lefd" end)\n')
  local said = t.pipit { "sim", "catch.lua", "--bot", "perfect", "--ticks", 5, status = 1 }.stderr
  t.contains(said, "catch.lua:16")
  t.contains(said, "did you mean 'left'")
end)

t.case("there are no figures for a game that the bot cannot play", function()
  for _, case in ipairs {
    { "ball" }, { "platformer" }, { "flappy", "--set", "gravity=0" }, { "flappy", "--set", "jump=3" },
    { "flappy", "--set", "speed_start=0", "--bot", "perfect" }, { "shooter", "--set", "sting=10", "--bot", "perfect" },
  } do
    local result = t.pipit { "analyze", "--json", status = 1, table.unpack(case) }
    t.contains(result.stderr, "cannot play this game")
    t.equal(result.stdout, "")
  end
end)

t.case("figures are marked when something that the bot cannot see decides them", function()
  t.write("cursed.lua", 'extends("flappy")\non("pass", function() if random() < 0.2 then go "game_over" end end)\n')
  t.equal(analyze("cursed.lua", "--runs", 100).reliable, false)
  t.contains(t.ok { "analyze", "cursed.lua", "--runs", 100 }.stdout, "UNRELIABLE")
  t.write("gusty.lua", [[
extends("flappy")
local bird = body "bird"
on("tick", function() bird.vy = bird.vy + 0.1 * random() end)
]])
  t.contains(analyze("gusty.lua", "--runs", 20).note, "cannot foresee")
end)
