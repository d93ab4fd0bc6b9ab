-- The core of the script API: states, events, timers, actions, tunables, and how files stack.
local t = require "support"

--- What a script prints, with one space for each break.
local function run(script, ticks, input, ...)
  t.write("input.txt", input or "")
  local result = t.ok { "sim", t.write("game.lua", script), "--ticks", ticks, "--input", "input.txt", ... }
  return (result.stderr:gsub("%s+", " "):gsub(" $", ""))
end

t.case("go runs exit and then enter, and a state's handler comes before on's", function()
  t.equal(run([[
    action("next", { "space" })
    state("a", { enter = function(from) print("enter a", from) end, exit = function(to) print("exit", to) end,
      next = "b" })
    state("b", { enter = function(from) print("enter b", from, game.state_ms) end })
    on("enter", function() print "any" end)
  ]], 3, "2 next"), "enter a nil any exit b enter b a 0.0 any")
end)

t.case("a field that has been used before is checked as it was the first time", function()
  t.equal(run([[
    local ball, dot = body("ball", { x = 5 }), kind("dot", {})
    local function set(who, value) who.width = value; return who.width end
    local function refusal(...) return (select(2, pcall(set, ...)):match ": (%S+ %S+ %S+ %S+)") end
    on("enter", function()
      local gone = spawn "dot"
      print(set(ball, 3), set(ball, 4.5), set(gone, 7), ball.width, game.score, game.score)
      gone:remove()
      for _, value in ipairs { -1, 0 / 0, 1e300, "3", true } do print(refusal(ball, value)) end
      print(refusal(gone, 1), refusal(dot, 1), ball.width)
    end)
  ]], 1), "3.0 4.5 7.0 4.5 0 0 width must be at width must be a width is 1e+300, past width must be a "
    .. "width must be a this body has been the kind 'dot' cannot 4.5")
end)

t.case("timers round up to ticks, keep their order, and can be cancelled", function()
  t.equal(run([[
    game { tick_rate = 100 }
    state("waiting", { enter = function()
      after(25, "say", "first") after(30, "say", "second") every(20, "beat") after(65, "stop") after(90, "done")
    end })
    state("done", { enter = function() print("done", game.tick) end })
    on("say", function(word) print(word, game.tick) end)
    on("beat", function() print(game.tick) end)
    on("stop", function() cancel "beat" end)
  ]], 12), "2 first 3 second 3 4 6 done 9")
end)

t.case("timers that set, cancel and reset one another fire by tick, and then as they were set", function()
  t.equal(run([[
    game { tick_rate = 1000 }
    local expected, fired = {}, 0
    local function expect(timer)
      timer.due = game.tick + timer.ms
      local at = #expected + 1
      while at > 1 and expected[at - 1].due > timer.due do at = at - 1 end
      table.insert(expected, at, timer)
    end
    local function start()
      local timer = { ms = random(9), repeats = random(4) == 1 }
      function timer.run()
        assert(table.remove(expected, 1) == timer and timer.due == game.tick)
        fired = fired + 1
        if timer.repeats then expect(timer) end
        for _ = 1, #expected < 60 and random(3) or 0 do start() end
        if #expected > 0 and random(3) == 1 then cancel(table.remove(expected, random(#expected)).run) end
        if random(500) == 1 then expected = {} reset() end
      end
      (timer.repeats and every or after)(timer.ms, timer.run)
      expect(timer)
    end
    on("tick", function()
      assert(#expected == 0 or expected[1].due > game.tick)
      start()
      if game.tick == 500 then print(fired > 2000) end
    end)
  ]], 500), "true")
end)

t.case("a tap is held for its tick, and releasing is an event", function()
  t.equal(run([[
    action("fire", { "x" })
    on("tick", function() print(held "fire" and 1 or 0) end)
    on("release", print)
  ]], 6, "2 fire\n4 fire down\n6 fire up"), "0 fire 1 0 1 1 fire 0")
end)

t.case("a press that is turned down starts no cooldown", function()
  t.equal(run([[
    action("fire", { "x", cooldown_ms = 50 })
    on("fire", function() print(game.tick) return game.tick > 1 end)
  ]], 6, "1 fire\n2 fire\n3 fire\n4 fire\n5 fire"), "1 2 5")
end)

t.case("a tunable has its default's type, and a setting overrides it", function()
  local script = [[
    game {}
    print(tunable("count", 3), tunable("share", 1.0), tunable("on", false),
      tunable("mode", "a", { choices = { "a", "b" } }))
  ]]
  t.equal(run(script, 0), "3 1.0 false a")
  t.equal(run(script, 0, "", "--set", "count=2.5", "--set", "on=true", "--set", "mode=b"), "2.5 1.0 true b")
end)

t.case("a choice needs no options", function()
  t.equal(run("game {} print(tunable('mode', 'easy'))", 0), "easy")
  t.contains(t.pipit({ "sim", "game.lua", "--ticks", 0, "--set", "mode=hard", status = 2 }).stderr, "choices = {")
end)

t.case("a global is nil until it is assigned, if the script ever assigns it", function()
  t.equal(run([[
    best = best or 5
    on("tick", function()
      if not started then started = true print "start" end
      count = (count or 0) + 1
      print(count + best)
    end)
  ]], 3, "2 reload"), "start 6 7 8")
end)

t.case("a runaway inside a coroutine is found there", function()
  for _, call in ipairs { "coroutine.wrap(spin)()", "coroutine.resume(coroutine.create(spin))" } do
    t.write("game.lua", "game {}\nlocal function spin() while true do end end\n" .. call)
    t.contains(t.pipit({ "sim", "game.lua", "--ticks", 1, status = 1 }).stderr, "game.lua:2: stopped")
  end
end)

t.case("a variant wraps, replaces and removes handlers", function()
  t.write("base.lua", [[
    state("main", { enter = function() print "base" end, tick = function() print "tick" end })
    on("enter", function() print "one" end)
    on("enter", function() print "two" end)
  ]])
  t.equal(run([[
    extends "base"
    local main, every = state "main", state "*"
    local enter, others = main.enter, every.enter
    function main.enter() print "before" enter() end
    function every.enter() others() print "after" end
    main.tick = nil
  ]], 2), "before base one two after")
end)

t.case("values stack as base, variant, mods, preset and --set, and the base runs once", function()
  t.write("base.lua", [[
    game {}
    print("base", tunable("a", 0), tunable("b", 0), tunable("c", 0), tunable("d", 0), tunable("e", 0), tunable("f", 0))
    preset("p", { e = 4, f = 4 })
  ]])
  t.write("first.lua", "extends('base', { c = 2, d = 2, e = 2 }) print 'first'")
  t.write("second.lua", "extends('base', { d = 3, e = 3 }) print 'second'")
  t.write("extra.lua", "print('extra', tunable 'b')")
  t.equal(run("extends('base', { b = 1, c = 1 }) print 'variant'", 0, "", "--mod", "first.lua", "--mod", "extra.lua",
    "--mod", "second.lua", "--preset", "p", "--set", "f=5"), "base 0 1 2 3 4 5 variant first extra 1 second")
end)

t.case("a module runs once", function()
  t.write("parts/shared.lua", "print 'loaded' return { n = 1 }")
  t.equal(run("game {} print(require 'parts.shared' == require 'parts/shared')", 0), "loaded true")
end)

t.case("a script's own pcall catches the engine's errors", function()
  t.equal(run("on('enter', function() print(pcall(go, 'nowhere')) end)", 0),
    "false game.lua:1: no state is named 'nowhere'; choose from main")
end)

t.case("each mistake is named, with its file and line", function()
  for script, message in pairs {
    ["tunabel('a', 1)"] = "'tunabel' is not defined; did you mean 'tunable'?",
    ["local gravity = 1 body('b', { gravity = gravty })"] = "did you mean 'gravity'?",
    ["local score = 0 scroe = scroe + 1"] = "did you mean 'score'?",
    ["total = total + 1"] = "give it a first value",
    ["local alias = missing or misspelt"] = "'misspelt' is not defined",
    ["print(missing.field)"] = "'missing' is not defined",
    ["print(late) local late = 1 late = 2"] = "'late' is not defined; declare it further up",
    ["print({ size = 1 }, size == 1)"] = "'size' is not defined",
    ["print(size, function(size) size = size or 1 end)"] = "'size' is not defined",
    ["game { titel = 'x' }"] = "game has no field 'titel'; did you mean 'title'?",
    ["game { tick_rate = 0 }"] = "tick_rate must be at least 1",
    ["tunable('a', 1, { mn = 0 })"] = "did you mean 'min'?",
    ["tunable('a', 0,5)"] = "write decimals with a point",
    ["tunable('a', 0 / 0)"] = "not NaN",
    ["tunable('a', 1) tunable('a', 2)"] = "already a tunable, at game.lua:2",
    ["tunable('speed', 1) preset('p', { sped = 2 })"] = "did you mean 'speed'?",
    ["action('a', { 'spcae' })"] = "did you mean 'space'?",
    ["on('tick', function() send 'shrae' end)"] = "no message is named 'shrae'; did you mean 'share'?",
    ["game { follow = {} }"] = "follow is a function that returns the table",
    ["state('playing', { tick = 'plaiyng' })"] = "did you mean 'playing'?",
    ["on('tick', 3)"] = "must be a function or the name of a state, not a number",
    ["on('tick', function() after(1, {}) end)"] = "the timer's event or function must be",
    ["on('tick', function() game.scroe = 1 end)"] = "did you mean 'score'?",
    ["on('tick', function() game.tick = 1 end)"] = "can be read but not set",
    ["on('tick', function() tunable('a', 1) end)"] = "belongs outside the handlers",
    ["on('tick', function() assert(false, 'plain') end)"] = "plain",
    ["on('tick', function() error {} end)"] = "an error with no message",
    ["on('enter', function() go 'main' end)"] = "overflow",
    ["go 'main'"] = "belongs in a handler",
    ["pipes { width = 3 }"] = "pipes need a curve",
    ["pipes { curve = function() return { gap = 1, speed = 1, spacing = 0 } end }"] = "spacing must be at least 1",
    ["body('b', { sprite = 'none.png' })"] = "no image file is named 'none.png'",
    ["print(os.time())"] = "games do without it",
    ["print(\u{201C}hi\u{201D})"] = "curly quote",
    ["local größe = 1"] = "a name has only a to z",
    ["require 'absent'"] = "no module is named 'absent'",
    ["extends('flappy', { gravty = 1 })"] = "did you mean 'gravity'?",
  } do
    local result = t.pipit { "sim", t.write("game.lua", "game {}\n" .. script), "--ticks", 2, status = 1 }
    t.contains(result.stderr, "game.lua:2: ", script)
    t.contains(result.stderr, message, script)
    t.matches(result.stderr:gsub("\n  [^\n]+", ""), "^[^\n]*\n$", script)
  end
end)

t.case("a global that is only tested is nil", function()
  local script = [[
    game {}
    local type_of, long = type, a_name_that_is_longer_than_the_forty_letters_of_a_short_string or "long"
    print(jit or 1, jit and 1, not jit, jit == nil, nil ~= jit, type(love), type_of(love), _G.love, _G["lo" .. "ve"])
    if setfenv then print "5.1" elseif not (unpack or table.unpack) then print "none" else print(long) end
  ]]
  local printed = t.ok { "sim", t.write("game.lua", script), "--ticks", 1 }.stderr
  t.equal(printed, "1\tnil\ttrue\ttrue\tfalse\tnil\tnil\tnil\tnil\nlong\n")
end)

t.case("a script can guard its globals in its own way", function()
  t.write("game.lua", "game {} setmetatable(_G, { __newindex = function(_, name) error('no ' .. name) end }) x = 1")
  t.contains(t.pipit { "sim", "game.lua", "--ticks", 1, status = 1 }.stderr, "game.lua:1: no x")
end)

t.case("an error shows the script's own calls, through coroutines and the engine", function()
  t.write("foes.lua", "local foes = {}\nfunction foes.hurt(foe)\n  foe.hp = foe.hp - 1\nend\nreturn foes")
  t.write("game.lua", [[
local foes = require "foes"
local function strike(n) if n > 0 then strike(n - 1) else foes.hurt {} end end
local scene = coroutine.wrap(function()
  strike(3)
end)
on("duel", function() scene() end)
on("tick", function()
  event "duel"
end)]])
  t.equal(t.pipit { "sim", "game.lua", "--ticks", 1, status = 1 }.stderr, [[
pipit: foes.lua:3: attempt to perform arithmetic on a nil value (field 'hp')
  foes.lua:3: in hurt()
  game.lua:2: in strike(), 4 times
  game.lua:4: in the function at line 3
  game.lua:6: in the function at line 6
  game.lua:8: in the function at line 7
]])
end)
