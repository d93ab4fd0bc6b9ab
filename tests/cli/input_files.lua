-- --input: each kind of event, files as people type them, and faults.
local t = require "support"

local GAME = [[
local step = tunable("step", 1)
action("jump", { "space" })
action("right", { "right" })
local box = body("box", { x = 0, y = 0 })
on("jump", function() game.score = game.score + step end)
on("pointer", function(x, y) box.y = x + y end)
on("tick", function() if held "right" then box.x = box.x + 1 end end)
]]

local function play(text, ticks, status)
  local result = t.pipit { "sim", t.write("game.lua", GAME), "--ticks", ticks, "--trace", "trace.jsonl",
                           "--input", t.write("in/events.txt", text), status = status or 0 }
  return result.status == 0 and t.trace "trace.jsonl", result.stderr
end

local function scores(trace)
  local list = {}
  for tick, line in ipairs(trace) do list[tick] = line.score end
  return list
end

t.case("a press takes effect in its own tick", function()
  t.equal(scores(play("1 jump\n3 jump\n99 jump", 4)), { 1, 1, 2, 2 })
end)

t.case("an action is held from its down until its up", function()
  local trace = play("2 right down\n5 right up\n", 8)
  t.equal({ trace[1].bodies.box.x, trace[2].bodies.box.x, trace[8].bodies.box.x }, { 0, 1, 3 })
end)

t.case("the pointer moves", function()
  t.equal(play("2 pointer 310 -20.5", 2)[2].bodies.box.y, 289.5)
end)

t.case("a tick's events apply in the file's order", function()
  t.equal(scores(play("1 jump\n1 set step=10\n2 set step=100\n2 jump", 2)), { 1, 101 })
end)

t.case("reload takes a file beside the input file, and keeps the game going", function()
  t.write("in/other one.lua", (GAME:gsub('"step", 1', '"step", 5')))
  t.equal(scores(play("1 jump\n2 reload other one.lua\n2 jump", 2)), { 1, 6 })
  t.equal(scores(play('1 jump\n2 reload "..\\in\\other one.lua"\n2 jump', 2)), { 1, 6 })
  t.equal(t.read "game.lua", GAME)
end)

t.case("a reload may bring a new action", function()
  t.write("in/more.lua", GAME .. 'action("dive", { "down" }) on("dive", function() game.score = 7 end)')
  t.equal(scores(play("1 reload more.lua\n2 dive", 2)), { 0, 7 })
end)

t.case("a reload that fails is reported once, and the old script goes on", function()
  t.write("in/broken.lua", "local = 1")
  local trace, messages = play("1 reload broken.lua\n2 reload gone.lua\n3 jump", 3)
  t.equal(scores(trace), { 0, 0, 1 })
  t.matches(messages, "^in/events.txt:1: [^\n]*game.lua:1:[^\n]*\nin/events.txt:2: [^\n]*in/gone.lua[^\n]*\n$")
end)

t.case("restart begins again with the present values", function()
  t.equal(scores(play("1 jump\n2 set step=5\n3 restart\n4 jump", 4)), { 1, 1, 0, 5 })
end)

t.case("a game's own action wins over an event's name", function()
  t.write("gun.lua", 'action("reload", { "r" }) on("reload", function() game.score = 6 end)')
  t.equal(t.json { "sim", "gun.lua", "--ticks", 1, "--input", t.write("in.txt", "1 reload") }.score, 6)
end)

t.case("a file as people type or save it gives the same run", function()
  local clean = "1 jump\n2 right down\n3 set step=2\n4 pointer 1 2\n5 right up\n6 jump\n"
  local expected = play(clean, 6)
  for name, text in pairs {
    crlf = clean:gsub("\n", "\r\n"),
    cr = clean:gsub("\n", "\r"),
    mark = "\u{FEFF}" .. clean,
    tabs = clean:gsub(" ", "\t"),
    padded = "  " .. clean:gsub(" ", "   "):gsub("\n", " \t\n\n  "),
    hard_spaces = clean:gsub(" ", "\u{A0}"),
    comments = "# a title\n" .. clean:gsub("\n", "# why\n"),
    capitals = clean:upper():gsub("STEP", "step"),
    equals = clean:gsub("=", " = "),
    zeros = clean:gsub("(%d) (%a)", "00%1 %2"),
    unended = clean:sub(1, -2),
  } do
    t.equal(play(text, 6), expected, name)
  end
end)

t.case("a fault names its line and cause, even if the run would end before it", function()
  for text, cause in pairs {
    ["900 jmup"] = "no action is named 'jmup'; did you mean 'jump'?",
    ["jump 5"] = "'jump' is not a tick",
    ["5,jump"] = "'5,jump' is not a tick",
    ["2.5 jump"] = "'2.5' is not a tick",
    ["99999999999999999999 jump"] = "is not a tick",
    ["0 jump"] = "ticks count from 1",
    ["1 jump"] = "tick 1 comes after tick 2",
    ["5"] = "the tick has no event",
    ["5 right sideways"] = "down or up, not 'sideways'",
    ["5 pointer 1"] = "pointer needs two numbers",
    ["5 pointer 1 nan"] = "pointer needs two numbers",
    ["5 set step"] = "should be NAME=VALUE",
    ["3 set Step=2"] = "did you mean 'step'?",
    ["3 set step=inf"] = "step needs a finite number",
  } do
    local _, message = play("2 jump\r\n\r\n" .. text, 3, 1)
    t.matches(message, "^pipit: in/events.txt:3: [^\n]*\n$", text)
    t.contains(message, cause)
  end
end)

t.case("UTF-16 and a missing file are named as such", function()
  t.contains(select(2, play("\xFF\xFE1\0 \0j\0", 1, 1)), "saved as UTF-16")
  t.contains(t.pipit { "sim", "flappy", "--ticks", 1, "--input", "gone", status = 1 }.stderr, "gone: cannot read")
end)
