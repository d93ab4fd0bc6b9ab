-- The command line itself: help, slips and bad input, each of which gets one line and the right status.
local t = require "support"

local FAULT, USAGE = 1, 2

local function refused(status, arguments, message)
  arguments.status = status
  local result = t.pipit(arguments)
  t.contains(result.stderr, message)
  t.matches(result.stderr, "^pipit: [^\n]*\n$")
  t.equal(result.stdout, "")
end

local function sim(...) return { "sim", "flappy", "--ticks", 5, ... } end

t.case("--help and --version answer on stdout, whatever else is given", function()
  t.matches(t.ok { "--version" }.stdout, "^pipit %d+%.%d+%.%d+\n$")
  t.equal(t.ok { "sim", "--version" }.stdout, t.ok { "--version" }.stdout)
  t.contains(t.ok { "--help" }.stdout, "replay FILE")
  t.equal(t.ok { "help" }.stdout, t.ok { "-h" }.stdout)
  t.contains(t.ok { "sim", "nothing", "--help" }.stdout, "--ticks N")
  t.equal(t.ok { "help", "sim" }.stdout, t.ok { "sim", "-h" }.stdout)
end)

t.case("options go before or after operands, with or without =, and the last one wins", function()
  local expected = t.json(sim("--seed", 7))
  t.equal(t.json { "sim", "--seed=3", "--ticks=5", "flappy", "--seed", 7 }, expected)
  t.equal(t.decode(t.ok { "sim", "--json", "--seed", 7, "--ticks", "5e0", "--", "flappy" }.stdout), expected)
  t.equal(t.json { "sim", "flappy", "--ticks", 5, "--seed", 7, env = { POSIXLY_CORRECT = 1 } }, expected)
end)

t.case("a misspelt command is named", function()
  refused(USAGE, { "simm", "flappy", "--ticks", 5 }, "unknown command 'simm'; did you mean 'sim'?")
  refused(USAGE, { "help", "reply" }, "did you mean 'replay'?")
  refused(USAGE, { "--seed", 2, "sim", "flappy" }, "put the command first")
end)

t.case("an unknown option is named", function()
  refused(USAGE, sim("--sede", 2), "unknown option '--sede'; did you mean '--seed'?")
  refused(USAGE, sim("--screen=a.png"), "did you mean '--screenshot'?")
  refused(USAGE, sim("-json"), "did you mean '--json'?")
  refused(USAGE, sim("--frames", 2), "see `pipit sim --help`")
  refused(USAGE, sim("–json"), "two hyphens")
  refused(USAGE, sim("--\27[2J"), "--\\x1B[2J")
end)

t.case("a missing or surplus value is refused", function()
  refused(USAGE, sim("--seed"), "--seed needs a value")
  refused(USAGE, sim("--record", "--json"), "--record needs a value")
  refused(USAGE, sim("--json=yes"), "--json takes no value")
  refused(USAGE, { "sim", "--ticks", 5 }, "usage: pipit sim GAME")
  refused(USAGE, { "sim", "flappy" }, "--ticks")
  refused(USAGE, sim("gravity=1"), "put --set before it")
  refused(USAGE, sim("--set", "gravity", "=", "1"), "in quotes if it has spaces")
end)

t.case("a number that is not one is refused", function()
  for _, ticks in ipairs { "ten", "-1", "1.5", "1,000", "nan", "inf", "5x", "99999999999999999999" } do
    refused(USAGE, { "sim", "flappy", "--ticks", ticks }, "--ticks needs a whole number")
  end
  refused(USAGE, sim("--seed", "9223372036854775808"), "--seed needs a whole number")
  refused(USAGE, sim("--start-score", "nan"), "--start-score needs a number")
  refused(USAGE, { "--frames", 0 }, "--frames needs a whole number")
end)

t.case("an unknown game is at fault", function()
  refused(FAULT, { "sim", "flapy", "--ticks", 1 }, "did you mean 'flappy'?")
  refused(FAULT, { "flapy" }, "did you mean 'flappy'?")
  refused(FAULT, { "sim", "gone/main.lua", "--ticks", 1 }, "gone/main.lua: no such game")
  refused(FAULT, sim("--mod", "nowhere"), "nowhere")
end)

t.case("a bad --set or --preset is the command line's fault", function()
  refused(USAGE, sim("--set", "gravty=1"), "did you mean 'gravity'?")
  refused(USAGE, sim("--set", "gravity"), "should be NAME=VALUE")
  refused(USAGE, sim("--set", "gravity=0,6"), "write decimals with a point")
  for _, value in ipairs { "heavy", "true", "nan", "inf", "-inf", "1e999" } do
    refused(USAGE, sim("--set", "gravity=" .. value), "gravity needs a finite number")
  end
  refused(USAGE, sim("--set", "invincible=2"), "true or false")
  refused(USAGE, sim("--set", "flap_mode=ad"), "did you mean 'add'?")
  refused(USAGE, sim("--preset", "nothing"), "no preset is named 'nothing'")
end)

t.case("--set as people type it gives the same game, or names the cause", function()
  local function hash(setting)
    return t.json(sim("--input", t.write("input.txt", "1 flap"), "--set", setting)).hash
  end
  local expected = hash "gravity=0.6"
  t.differs(hash "gravity=0.7", expected)
  for _, typed in ipairs { "gravity = 0.6", " gravity=.6 ", "gravity\t=\t6e-1", "gravity='0.6'", "gravity=+0.60\r" } do
    t.equal(hash(typed), expected, typed)
  end
  refused(USAGE, sim("--set", "Gravity=0.6"), "did you mean 'gravity'?")
end)

t.case("a missing or broken asset is named", function()
  t.write("game/main.lua", 'body("bird", { sprite = "bird.png" })')
  refused(FAULT, { "sim", "game", "--ticks", 1 }, "bird.png")
  t.write("game/bird.png", "not a picture")
  refused(FAULT, { "sim", "game", "--ticks", 1 }, "bird.png")
end)

t.case("a script's error ends a run, with its place", function()
  t.write("bad.lua", 'on("tick", function()\n  if game.tick == 3 then error("no") end\nend)')
  refused(FAULT, { "sim", "bad.lua", "--ticks", 5, "--trace", "trace.jsonl", "--record", "run.json" }, "bad.lua:2: no")
  t.equal(#t.trace "trace.jsonl", 2)
  t.equal(t.json { "replay", "run.json", "--verify" }.ticks, 2)
end)

t.case("with no display, playing says so and leaves an old recording alone", function()
  refused(FAULT, { "--record", t.write("run.json", "old") }, "display")
  t.equal(t.read "run.json", "old")
end)

t.case("a level that is missing or not JSON is named", function()
  refused(FAULT, sim("--level", "gone.json"), "gone.json: cannot read")
  refused(FAULT, sim("--level", t.write("level.json", '{\n"a": }')), "level.json:2:")
end)

t.case("an output never overwrites an input, and is tried before the run", function()
  t.write("mine.lua", 'extends "flappy"')
  t.write("input.txt", "1 flap")
  refused(USAGE, { "sim", "mine.lua", "--ticks", 1, "--trace", "mine.lua" }, "a script's name")
  refused(USAGE, sim("--input", "input.txt", "--record", "./input.txt"), "--record and --input both name")
  refused(USAGE, sim("--trace", "out", "--record", "out"), "both name out")
  refused(USAGE, sim("--trace", "-", "--json"), "cannot both have stdout")
  refused(FAULT, { "sim", "flappy", "--ticks", 1e12, "--record", "gone/run.json" }, "gone/run.json: cannot write")
  t.ok(sim("--record", "run.json"))
  refused(USAGE, { "replay", "run.json", "--verify", "--trace", "run.json" }, "would overwrite run.json")
  t.equal(t.list ".", { "input.txt", "mine.lua", "run.json" })
  t.equal(t.read "input.txt", "1 flap")
end)

t.case("a result that cannot be printed is a failure", function()
  local result = t.run { "sh", "-c", '"$0" sim flappy --ticks 1 >/dev/full', t.executable, status = FAULT }
  t.contains(result.stderr, "stdout: cannot write")
end)

t.case("completion offers commands, games, options and bots", function()
  local script = 'source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))\n'
    .. '_pipit "$1" "${*: -1}" "${*: -2:1}"; echo "${COMPREPLY[*]}"'
  local function offers(...)
    return t.run { "bash", "-c", script, "-", t.root .. "/assets/package/completion.bash", t.executable, ... }.stdout
  end
  t.equal(offers "repl", "replay\n")
  t.equal(offers("sim", "flap"), "flappy\n")
  t.equal(offers("sim", "flappy", "--ti"), "--ticks\n")
  t.equal(offers("sim", "--bot", "ex"), "expert\n")
  t.equal(offers("sim", "--seed", ""), "\n")
  t.write("run.json", "")
  t.equal(offers("replay", "ru"), "run.json\n")
end)

t.case("an option that would do nothing is refused", function()
  t.ok { "sim", "flappy", "--ticks", 1, "--record", "run.json" }
  t.write("level.json", "{}")
  for message, words in pairs {
    ["--level does nothing for flappy"] = { "sim", "flappy", "--ticks", 1, "--level", "level.json" },
    ["--level does nothing for coins"] = { "analyze", "coins", "--runs", 1, "--level", "level.json" },
    ["--preset is given twice"] = { "sim", "flappy", "--ticks", 1, "--preset", "moon", "--preset", "heavy" },
    ["--record is given twice"] = { "sim", "flappy", "--ticks", 1, "--record", "a.json", "--record", "b.json" },
    ["--uncapped is for a window"] = { "replay", "run.json", "--verify", "--uncapped" },
    ["takes no --no-watch"] = { "run.json", "--no-watch" },
    ["--screenshot writes a PNG"] = { "sim", "flappy", "--ticks", 1, "--screenshot", "last.jpg" },
  } do
    words.status = USAGE
    t.contains(t.pipit(words).stderr, message)
  end
end)
