local t = require "support"
local mods = require "support.mods"

local function variant(code)
  return t.write("mine/main.lua", 'extends "flappy"\n' .. code)
end

local function fault(game, ...)
  return t.ok { status = 1, "check", game, ... }.stderr
end

t.case("every shipped game and lesson passes", function()
  for _, game in ipairs(t.json { "list" }.games) do
    t.equal(t.json { "check", game.name, "--pipes", 10 }.ok, true, game.name)
  end
end)

t.case("it finds errors at load, in play, in drawing and at a high score", function()
  t.matches(fault(variant "gravty()"), "main.lua:2: ")
  t.matches(fault(variant 'state("game_over").exit = function() return #nil end'), "main.lua:2: ")
  t.matches(fault(variant 'on("draw", function() assert(game.state ~= "game_over") end)'), "main.lua:2: ")
  t.matches(fault(variant 'on("pass", function() assert(game.score < 25) end)'), "main.lua:2: ")
end)

t.case("it finds missing and broken pictures and sounds", function()
  t.contains(fault(variant 'body("bird").sprite = "brid.png"'), "brid.png")
  t.write("mine/bird.png", mods.asset "flappy/bird.png":sub(1, 200))
  t.contains(fault(variant ""), "bird.png")
  os.remove "mine/bird.png"
  t.matches(fault(variant 'on("pass", function() if false then sound "scor.wav" end end)'), "main.lua:2: .*scor.wav")
  t.write("mine/rare.wav", "RIFF\0\0\0\0WAVEjunk")
  t.contains(fault(variant 'on("pass", function() if game.score > 1000 then sound "rare.wav" end end)'), "rare.wav")
end)

t.case("it names the first pipe that cannot be passed", function()
  local game = variant [[
    local place = pipes.place
    function pipes.place(pipe, previous)
      place(pipe, previous)
      if pipe.number == 7 then pipe.gap = 10 end
    end
  ]]
  t.matches(fault(game), "pipe 7%D")
  t.ok { "check", game, "--pipes", 5 }
  t.matches(fault("flappy", "--set", "fair=false"), "pipe %d+")
end)

t.case("a script's own checks play the game, each from the start", function()
  local report = t.json { "check", "--pipes", 0, variant [[
    local bird, runs = body "bird", 0
    check("a flap", function(play)
      runs = runs + 1
      play.press "flap"
      assert(not play.wait(1) and math.abs(bird.y - 295.22) < 1e-9)
      assert(play.wait(100, function() return bird.vy > 0 end) and game.tick == 19)
      assert(not play.wait(2, "game_over") and play.wait(200, "game_over"))
    end)
    check("holding", function(play)
      assert(runs == 0 and game.state == "ready")
      play.hold "flap"; play.pointer(3, 4); play.wait(3)
      assert(held "flap" and game.pointer_y == 4)
      play.release "flap"; play.wait(1)
      assert(not held "flap")
    end)
  ]] }
  t.equal({ report.findings[3].text, report.findings[4].text }, { "a flap", "holding" })
end)

t.case("a failed check has its name, file and line, and the others still run", function()
  variant [[check("first", function(play)
    assert(play.wait(5, "playing"), "too slow")
  end)
  check("second", function() end)]]
  local report, result = t.json { "check", "mine", "--pipes", 0, status = 1 }
  t.matches(result.stderr, "first: .*main.lua:3: too slow")
  t.equal({ report.ok, report.findings[3].result, report.findings[4].result }, { false, "failed", "ok" })
  t.ok { "check", t.write("other/main.lua", 'extends "../mine"'), "--pipes", 0 }
end)

t.case("a check that misspells, or never ends, is stopped", function()
  local function failing(code) return fault(variant("check('it', function(play) " .. code .. " end)"), "--pipes", 0) end
  t.contains(failing 'play.press "flip"', "did you mean 'flap'")
  t.contains(failing 'play.wait(1, "gameover")', "did you mean 'game_over'")
  t.contains(failing "while true do play.pointer(1, 1) end", "limit of 100000")
  t.matches(failing "while true do coroutine.yield() end", "main.lua:2: .*play.wait")
  t.matches(failing "while true do end", "main.lua:2: .*time limit")
end)

t.case("a game that does not load still gets a JSON report", function()
  local report = t.json { "check", variant "oops(", status = 1 }
  t.equal(report.ok, false)
  t.contains(report.findings[1].text, "main.lua:2")
end)

t.case("a check that goes on and on is stopped", function()
  t.write("game.lua", [[
    on("tick", function() for _ = 1, game.score do end end)
    check("slow", function(play) game.score = 3e6 play.wait(100000) end)
  ]])
  t.contains(t.pipit({ "check", "game.lua", status = 1 }).stderr, "game.lua:2: the check is past the limit of 10 s")
end)

t.case("what only looks like a mistake is a warning", function()
  t.write("typo.lua", [[action("flap"); state("s", { flpa = print, tick = function() event "lick" end })]])
  local said = t.ok { "check", "typo.lua" }.stdout
  t.matches(said, "warning script [^\n]*nothing sends an event named 'flpa'; did you mean 'flap'")
  t.matches(said, "warning script [^\n]*nothing handles")
  t.contains(t.ok { "check", "typo.lua", "--pipes", 5 }.stderr, "no pipes")
end)

t.case("a name that is only a pattern for string.format is not looked for", function()
  t.write("tones.lua", 'on("tick", function() if game.score > 0 then sound(("tone%d.wav"):format(1)) end end)')
  t.ok { "check", "tones.lua" }
end)
