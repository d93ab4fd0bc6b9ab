-- `pipit set`, which shares its rules with Ctrl+S.
local t = require "support"

local PLAY = '\nbody("ball", { x = 1 })\n'

local function set(game, ...)
  return t.pipit { "set", game, ... }
end

--- Sets values in a script that starts as `before`, and checks every byte of the result.
local function rewrites(before, values, after)
  t.write("game.lua", before)
  t.ok { "set", "game.lua", table.unpack(values) }
  t.equal(t.read "game.lua", after)
end

local function refuses(script, values, status, message)
  t.write("game.lua", script)
  local result = set("game.lua", table.unpack(values))
  t.equal(result.status, status, result.stderr)
  t.contains(result.stderr, message)
  t.equal(t.read "game.lua", script)
end

t.case("changes only the literal in Flappy, and the game plays by it", function()
  local original = t.read(t.root .. "/scripts/flappy.lua")
  t.write("game.lua", original)
  local result = t.ok { "set", "game.lua", "gravity=0.6", "jump=-9" }
  t.matches(result.stdout, "^game.lua:%d+: gravity 0.42 → 0.6\ngame.lua:%d+: jump %-7.6 → %-9\n$")
  t.equal(t.read "game.lua", (original:gsub('"gravity", 0.42', '"gravity", 0.6'):gsub('"jump", %-7.6', '"jump", -9.0')))
  t.write("input.txt", "1 flap\n")
  t.ok { "sim", "game.lua", "--ticks", 1, "--input", "input.txt", "--trace", "trace.jsonl" }
  t.near(t.trace("trace.jsonl")[1].bodies.bird.vy, -8.4)
  t.equal(t.list ".", { "game.lua", "input.txt", "trace.jsonl" })
end)

t.case("keeps a byte-order mark, line ends, alignment and comments", function()
  local script = '\xEF\xBB\xBF-- tunable("g", 1) é\r\n--[[\r\ntunable("g", 2)]]\r\nlocal s = \'tunable("g", 3)\'\r\n'
    .. 'local g   = tunable( "g" , --[[ was 4 ]]\r\n\t%s  , { help = "5" } )  -- 6\r\nbody("ball", { x = g })'
  rewrites(script:format "5", { "g=-12.5" }, script:format "-12.5")
end)

t.case("understands every kind of literal", function()
  for _, case in ipairs {
    { "- 7", "3", "3" }, { ".5", "0.25", "0.25" }, { "0x10", "17", "17" }, { "1e-3", "0.00001", "1e-05" },
    { "2.0", "3", "3.0" }, { "true", "off", "false" },
    { "'a', { choices = { 'a', 'b' } }", "b", "'b', { choices = { 'a', 'b' } }" },
    { [=[[[a]], { choices = { "a", 'b"\\' } }]=], [[b"\]], [["b\"\\", { choices = { "a", 'b"\\' } }]] },
  } do
    local script = "tunable('v', %s)" .. PLAY
    rewrites(script:format(case[1]), { "v=" .. case[2] }, script:format(case[3]))
  end
end)

t.case("finds the declaration that ran, even through a helper", function()
  local branches = 'if false then\n  tunable("g", 1)\nelse\n  tunable("g", %d)\nend' .. PLAY
  rewrites(branches:format(2), { "g=3" }, branches:format(3))
  local helper = 'local function px(name, n) return tunable(name, n, { unit = "px" }) end\npx("gap", %d)' .. PLAY
  rewrites(helper:format(2), { "gap=3" }, helper:format(3))
end)

t.case("never overwrites an expression, and then saves nothing at all", function()
  for _, default in ipairs { "2 * 3", "-math.pi", "a", "(6)", "6 + 0" } do
    refuses('local a = tunable("a", 1)\ntunable("b", ' .. default .. ")" .. PLAY, { "a=2", "b=7" }, 1,
      "game.lua:2: the default of b is an expression")
  end
  refuses('for i = 1, 3 do tunable("t" .. i, 1) end' .. PLAY, { "t2=5" }, 1, "game.lua:1: t2 has no literal default")
  refuses('local function twice(name, n) tunable(name, n * 2) end\ntwice("g", 1)' .. PLAY, { "g=5" }, 1,
    "would still make g 10")
end)

t.case("refuses bad names and values, and values that break the script", function()
  local script = 'assert(tunable("gravity", 1) > 0, "too light")' .. PLAY
  refuses(script, { "gravty=2" }, 2, "did you mean 'gravity'")
  refuses(script, { "gravity=0,5" }, 2, "write decimals with a point")
  refuses(script, { "gravity=1) os.exit(" }, 2, "needs a finite number")
  refuses(script, { "gravity" }, 2, "NAME=VALUE")
  refuses(script, { "gravity=-1" }, 1, "too light")
end)

t.case("puts a variant's values in its own extends", function()
  for _, case in ipairs {
    { 'extends("flappy")', 'extends("flappy", { gravity = 0.6, fair = false })' },
    { 'extends "flappy" -- base', 'extends("flappy", { gravity = 0.6, fair = false }) -- base' },
    { 'extends("flappy", {})', 'extends("flappy", { gravity = 0.6, fair = false })' },
    { 'extends("flappy", { jump = -8 })', 'extends("flappy", { jump = -8, gravity = 0.6, fair = false })' },
    { 'extends("flappy", {["gravity"]=1; fair=true;})', 'extends("flappy", {["gravity"]=0.6; fair=false;})' },
    { 'extends("flappy", { gravity = 1, gravity = 2, })',
      'extends("flappy", { gravity = 1, gravity = 0.6, fair = false })' },
    { 'extends("flappy", { -- mine\r\n\tjump = -8\r\n})\r\n',
      'extends("flappy", { -- mine\r\n\tgravity = 0.6,\r\n\tfair = false,\r\n\tjump = -8\r\n})\r\n' },
  } do
    rewrites(case[1], { "gravity=0.6", "fair=false" }, case[2])
  end
  refuses('extends("flappy", { gravity = 1 / 2 })', { "gravity=0.6" }, 1, "is an expression")
  refuses('local values = {}\nextends("flappy", values)', { "gravity=0.6" }, 1, "is an expression")
end)

t.case("leaves a variant's base alone, and edits the game's own modules", function()
  local base = 'game { title = "Base" }\ntunable("derived", 2 * 3)\nrequire "feel"' .. PLAY
  t.write("base/main.lua", base)
  t.write("base/feel.lua", 'tunable("g", 1)')
  t.write("mine/main.lua", 'extends("../base")\ntunable("own", 1)')
  t.ok { "set", "mine", "g=2", "derived=7", "own=3" }
  t.equal(t.read "mine/main.lua", 'extends("../base", { g = 2, derived = 7 })\ntunable("own", 3)')
  t.equal({ t.read "base/main.lua", t.read "base/feel.lua" }, { base, 'tunable("g", 1)' })
  t.ok { "set", "base", "g=5" }
  t.equal({ t.read "base/main.lua", t.read "base/feel.lua" }, { base, 'tunable("g", 5)' })
end)

t.case("names the lines on which the values stand afterwards", function()
  t.write("game.lua", 'extends("flappy", {\n  jump = -8,\n})\ntunable("own", 1)\n')
  t.equal(t.ok { "set", "game.lua", "own=2", "jump=-9", "gravity=0.6", "max_fall=9" }.stdout,
    "game.lua:6: own 1 → 2\ngame.lua:4: jump -8 → -9\ngame.lua:2: gravity 0.42 → 0.6\ngame.lua:3: max_fall 11 → 9\n")
end)

t.case("works on what pipit new makes", function()
  t.ok { "new", "mine" }
  t.ok { "set", "mine", "gravity=0.6" }
  t.contains(t.ok { "set", "mine", "gravity=0.5" }.stdout, "gravity 0.6 → 0.5")
  t.contains(t.ok { "set", "mine", "gravity=0.5" }.stdout, "already")
end)

t.case("offers a variant for a game that is read-only, packed, shared or installed", function()
  t.write("mine/main.lua", 'extends("flappy")')
  t.ok { "pack", "mine", "-o", "mine.zip" }
  t.run { "chmod", "a-w", "mine/main.lua", status = 0 }
  t.write("usr/share/pipit/scripts/tiny.lua", 'tunable("gravity", 1)' .. PLAY)
  t.run { "install", "-D", t.build .. "/pipit", "usr/bin/pipit", status = 0 }
  local code = t.ok { "share", "flappy" }.stdout:match "%S+"
  for reason, result in pairs {
    ["is read-only"] = set("mine", "gravity=0.42001"),
    ["is in a pack"] = set("mine.zip", "gravity=0.42001"),
    ["share code"] = set(code, "gravity=0.42"),
    ["is installed"] = t.run { "usr/bin/pipit", "set", "tiny", "gravity=2" },
  } do
    t.equal(result.status, 1, reason)
    t.contains(result.stderr, reason)
    t.contains(result.stderr, "pipit new NAME --from")
  end
  t.equal(t.read "mine/main.lua", 'extends("flappy")')
end)

t.case("keeps a link and the file's permissions", function()
  t.write("real.lua", 'tunable("g", 1)' .. PLAY)
  t.run { "chmod", "640", "real.lua", status = 0 }
  t.run { "ln", "-s", "real.lua", "link.lua", status = 0 }
  t.ok { "set", "link.lua", "g=2" }
  t.equal(t.read "real.lua", 'tunable("g", 2)' .. PLAY)
  t.equal(t.run { "stat", "-c", "%F %a", "link.lua", "real.lua" }.stdout, "symbolic link 777\nregular file 640\n")
end)

t.case("changes exactly the literals of scripts that are laid out at random", function()
  math.randomseed(3)
  local function any(list) return list[math.random(#list)] end
  for _ = 1, 12 do
    local line_end, before, after, values = any { "\n", "\r\n", "\r" }, {}, {}, {}
    local gaps = { "", " ", "\t", line_end, " --[=[ ]] 1, ]=] ", ' -- tunable("t1", 9)' .. line_end }
    local function gap() return any(gaps) end
    for i = 1, 12 do
      local head = ("tunable%s(%s%s%s,%s"):format(gap(), gap(), any { '"t%d"', "'t%d'" }:format(i), gap(), gap())
      local tail = gap() .. any { ")", ", { step = 1 })" } .. gap() .. line_end
      local old, new = math.random(-99, 99), math.random(-99, 99)
      if math.random(2) == 1 then values[#values + 1] = ("t%d=%d"):format(i, new) else new = old end
      before[i], after[i] = head .. old .. tail, head .. new .. tail
    end
    rewrites(table.concat(before) .. PLAY, values, table.concat(after) .. PLAY)
  end
end)

t.case("a value with which the script would fail is not saved", function()
  refuses('assert(tunable("g", 1) < 5, "too much")' .. PLAY, { "g=9" }, 1,
          "nothing was saved, because the script would fail: game.lua:1: too much")
end)
