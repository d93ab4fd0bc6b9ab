local t = require "support"
local mods = require "support.mods"

local function share(...)
  return (t.matches(t.ok { "share", ... }.stdout, "^(pipit1%-%w+)\n$"))
end

t.case("a code gives the same game as its options", function()
  local options = { "--seed=7", "--set=gravity=0.3", "--set=flap_mode=add", "--set=invincible=true", "--start-score=9" }
  local code = share("flappy", table.unpack(options))
  t.equal(mods.hash(code), mods.hash("flappy", table.unpack(options)))
  t.differs(mods.hash(code), mods.hash "flappy")
  t.equal(share(code), code)
  t.truthy(#share("flappy", "--seed", 7, "--set", "gravity=0.3") < 60, "it is short")
end)

t.case("a code carries mods and presets, and options go on top of it", function()
  local options = { "--mod", "coins", "--preset", "moon" }
  local code = share("flappy", table.unpack(options))
  t.equal(mods.hash(code), mods.hash("flappy", table.unpack(options)))
  t.equal(mods.hash(code, "--seed=4", "--set=jump=-3"),
    mods.hash("flappy", "--seed=4", "--set=jump=-3", table.unpack(options)))
end)

t.case("any values survive exactly", function()
  math.randomseed(4)
  for _ = 1, 6 do
    local options = { "--seed", math.random(0, math.maxinteger) }
    for _, name in ipairs { "gravity", "max_fall", "speed_start" } do
      options[#options + 1] = ("--set=%s=%.17g"):format(name, math.random() * 10.0 ^ math.random(-3, 1))
    end
    t.equal(mods.hash(share("flappy", table.unpack(options))), mods.hash("flappy", table.unpack(options)))
  end
end)

t.case("a level arrives as it was written", function()
  t.write("level.json", '\239\187\191{\r\n  "name": "a \\" b \\\\", "at": [ 3.0, -2e1, 0.1, 9007199254740993 ]\r\n}')
  t.write("show.lua", 'extends "flappy"; local l = saved "@level"; print(l.name, table.unpack(l.at))')
  local code = share("flappy", "--level", "level.json")
  local shown = t.ok { "sim", code, "--mod", "show.lua", "--ticks", 0 }.stderr
  t.equal(shown, 'a " b \\\t3.0\t-20.0\t0.1\t9007199254740993\n')
end)

t.case("a variant that only sets values is shared as its base", function()
  t.write("low/main.lua", '-- Low.\nextends("coins", { gravity = 0.2, ["jump"] = -2 * 2 })\ngame { title = "Low" }')
  t.write("lower/main.lua", 'extends("../low", { gravity = 0.1 })')
  local code, hash = share "lower", mods.hash "lower"
  t.run { "rm", "-r", "low", "lower", status = 0 }
  t.equal(mods.hash(code), hash)
end)

t.case("a mod that only sets values is shared as those values", function()
  t.write("low.lua", 'extends("flappy", { gravity = 0.2 })')
  for _, game in ipairs { "flappy", "classic", "pocket" } do
    t.equal(mods.hash(share(game, "--mod", "low.lua")), mods.hash(game, "--mod", "low.lua"), game)
  end
end)

t.case("a game with code, pictures or rules of its own is sent to pack", function()
  t.write("art/main.lua", 'extends "flappy"')
  t.write("art/bird.png", mods.asset "night/bird.png")
  t.contains(t.ok { "share", "art", status = 1 }.stderr, "pipit pack")
  for _, extra in ipairs { 'on("tick", function() end)', "game { tick_rate = 30 }", 'game { ["size"] = { 99, 99 } }',
    "x = 1", 'body("bird").x = 3', 'preset("p", { gravity = random() })' } do
    local result = t.ok { "share", t.write("own.lua", 'extends "flappy"\n' .. extra), status = 1 }
    t.contains(result.stderr, "pipit pack", extra)
    t.equal(result.stdout, "")
  end
end)

t.case("a code never runs a script that has its game's name", function()
  local code, hash = share "flappy", mods.hash "flappy"
  t.write("flappy/main.lua", 'error "the wrong one"')
  t.equal(mods.hash(code), hash)
end)

t.case("a code may be pasted with spaces, line breaks, quotes or a capital", function()
  local code = share("flappy", "--seed", 5, "--set", "gravity=0.3")
  local hash = mods.hash(code)
  for _, pasted in ipairs { code:gsub("....", "%0 "), code:gsub(".........", "%0\r\n> "), "\t" .. code .. "\n",
    "“" .. code .. "”.", "`" .. code .. "`", (code:gsub("^p", "P")), (code:gsub("%-", "-\194\160")) } do
    t.equal(mods.hash(pasted), hash, pasted)
  end
end)

t.case("a cut-off, mistyped, newer or oversized code is named as that", function()
  local code = share("flappy", "--seed", 5, "--set", "gravity=0.3")
  for length = #"pipit1-", #code - 1, 3 do t.contains(mods.refusal(code:sub(1, length)), "cut off") end
  for at = #"pipit1-" + 1, #code, 2 do
    local wrong = code:sub(1, at - 1) .. (code:sub(at, at) == "x" and "y" or "x") .. code:sub(at + 1)
    t.matches(mods.refusal(wrong), "copy .*it")
  end
  t.contains(mods.refusal((code:gsub("^pipit1", "pipit2"))), "newer Pipit")
  t.contains(mods.refusal(code .. ("x"):rep(70000)), "limit of 60000")
end)

t.case("a level that is too large for a code or a picture names the limit", function()
  local function level(count)
    local numbers = {}
    for index = 1, count do numbers[index] = math.random(1e9) end
    return t.write("level.json", t.encode(numbers))
  end
  t.contains(t.ok { "share", "flappy", "--level", level(20000), status = 1 }.stderr, "limit is 60000")
  t.contains(t.ok { "share", "flappy", "--level", level(1000), "--qr", "qr.png", status = 1 }.stderr, "limit of 2953")
  t.equal(t.exists "qr.png", false)
end)

t.case("the QR picture reads back as the code", function()
  local code = t.json { "share", "flappy", "--set", "gravity=0.3", "--qr", "code.png" }.code
  t.equal(t.run { "zbarimg", "--quiet", "--raw", "--nodbus", "code.png", status = 0 }.stdout, code .. "\n")
end)

t.case("a code of version 1 still opens", function()
  local code = t.read(t.root .. "/tests/samples/share-1.txt")
  t.write("show.lua", 'extends "flappy"; print(saved("@level").cells[2])')
  local options = { "--seed", 7, "--set", "gravity=0.3", "--start-score", 2 }
  t.equal(mods.hash(code), mods.hash("flappy", table.unpack(options)))
  t.equal(t.ok { "sim", code, "--mod", "show.lua", "--ticks", 0 }.stderr, "-250\n")
end)
