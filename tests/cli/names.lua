-- Names are kept whole up to their limit, and refused past it.
local t = require "support"
local play = require "support.play"

-- 126 bytes that two names share, so that cutting either would make them one.
local STEM = ("跳"):rep(42)

local SCRIPT = ([[
  local a, b = tunable("@a", 1), tunable("@b", 2)
  action("@a", {}) action("@b", {})
  body("@a", { x = a }) body("@b", { x = b })
  on("@a", function() after(1, "@s") end)
  on("@b", function() save("@a", 5) save("@b", 6) end)
  state("@r", {})
  state("@s", { enter = function() print(body "@a".x, body "@b".x, saved "@a", game.state == "@s") end })
]]):gsub("@", STEM)

t.case("long names stay apart in tunables, actions, bodies, states, timers, saves and recordings", function()
  t.write("input.txt", ("1 @b\n2 @a\n3 set @a=3\n"):gsub("@", STEM) .. "")
  local lines = play.printed(SCRIPT, 4, "--input", "input.txt", "--set", STEM .. "b=7", "--record", "run.json")
  t.equal(lines[1], "3.0 7.0 5 true")
  t.equal(t.json { "replay", "run.json", "--verify", "--json" }.state, STEM .. "s")
end)

t.case("a name past the limit is refused, not cut", function()
  t.contains(play.refusal(('tunable("%sab", 1)'):format(STEM)), "from 1 to 127 bytes, not 128")
  t.contains(t.pipit { "sim", "flappy", "--ticks", 1, "--set", STEM:rep(9) .. "=1", status = 2 }.stderr,
    "at most 127 bytes")
end)

t.case("a log of many different names keeps each", function()
  local input = {}
  for tick = 1, 200 do input[tick] = tick .. " a" .. tick * 7 % 100 end
  play.printed([[for i = 0, 99 do action("a" .. i) on("a" .. i, function() game.score = game.score + i end) end
    game {}]], 200, "--input", t.write("input.txt", table.concat(input, "\n")), "--record", "run.json")
  t.equal(t.json { "replay", "run.json", "--verify", "--json" }.score, 9900)
end)

t.case("an event's name may be computed, and one that nothing handles is no error in play", function()
  local script = [[
    on("level1_done", function() print "done" end)
    on("tick", function() event("level" .. game.tick .. "_done") event "lick" end)
  ]]
  t.equal(play.printed(script, 2), { "done" })
end)
