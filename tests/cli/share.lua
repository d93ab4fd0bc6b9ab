local t = require "support"
local mods = require "support.mods"

local function share(...)
  return (t.matches(t.ok { "share", ... }.stdout, "^(pipit[12]%-%w+)\n$"))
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
  local code = share("show.lua", "--level", "level.json")
  local shown = t.ok { "sim", code, "--ticks", 0 }.stderr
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

t.case("a game with pictures of its own, or too much script, is sent to export", function()
  t.write("art/main.lua", 'extends "flappy"')
  t.write("art/bird.png", mods.asset "night/bird.png")
  t.matches(t.ok { "share", "art", status = 1 }.stderr, "bird.png.*pipit export.*pipit pack")
  local numbers = {}
  for index = 1, 20000 do numbers[index] = math.random(1e9) end
  t.write("big.lua", 'extends "flappy"\n-- ' .. table.concat(numbers) .. "\nx = 1")
  t.matches(t.ok { "share", "big.lua", status = 1 }.stderr, "limit.*pipit export")
end)

t.case("a code carries a game's own scripts and data, but not where they were", function()
  t.write("secret/base/main.lua", 'extends("flappy", { jump = -5 })\nbody("bird").x = #read "x.txt"')
  t.write("secret/base/x.txt", "\239\187\191鳥\r\n</script>")
  t.write("secret/mine/parts/score.lua", 'on("tick", function() game.score = game.score + 1 end)')
  t.write("secret/mine/main.lua", 'extends("../base", { gravity = 0.2 })\nrequire "parts.score"')
  t.write("secret/mod.lua", 'on("tick", function() game.score = game.score * 2 % 1000 end)')
  local options = { "--mod", "secret/mod.lua", "--mod", "coins", "--set", "max_fall=3" }
  local code, hash = share("secret/mine", table.unpack(options)), mods.hash("secret/mine", table.unpack(options))
  t.run { "rm", "-r", "secret", status = 0 }
  t.equal(mods.hash(code), hash)
  t.equal(share(code), code)
  t.lacks(t.run { "unzip", "-Z1", "data/pipit/links/*.zip", status = 0 }.stdout, "secret")
end)

t.case("a code's script reads nothing of the user's, and has saves of its own", function()
  local function play(game) return t.ok { game, "--frames", 2, "--uncapped", env = { SDL_VIDEODRIVER = "dummy" } } end
  t.write("mine/main.lua", 'game { title = "Mine" }\nprint(saved "n")\non("tick", function() save("n", 7) end)')
  play "mine"
  local code = share "mine"
  t.equal(play "mine".stderr .. play(code).stderr .. play(code).stderr, "7\nnil\n7\n")
  t.write("data/pipit/pictures/photo.png", mods.asset "night/bird.png")
  for _, reach in ipairs { "photo", "../../../pictures/photo" } do
    t.write("peek.lua", ('game {}\non("draw", function() draw.image(%q .. ".png", 0, 0) end)'):format(reach))
    t.contains(t.ok { "check", share "peek.lua", status = 1 }.stderr, "photo.png")
  end
  t.write("later.lua", 'game {}\nif tunable("on", false) then extends "../../../../../mine" end')
  t.contains(mods.refusal(share "later.lua", "--set", "on=true"), "outside")
end)

t.case("once it is told the site, it gives links, which play as their codes do", function()
  local code, hash = share("flappy", "--seed", 3), mods.hash("flappy", "--seed", 3)
  local link = "https://example.org/pipit1-x/#" .. code
  t.equal(t.ok { "share", "flappy", "--seed", 3, "--site", " example.org/pipit1-x/#ball " }.stdout, link .. "\n")
  local given = t.json { "share", link, "--qr", "link.png" }
  t.equal(given.code .. " " .. given.link, code .. " " .. link)
  t.equal(t.run { "zbarimg", "--quiet", "--raw", "--nodbus", "link.png", status = 0 }.stdout, link .. "\n")
  for _, pasted in ipairs { link, "<" .. link .. ">.", "#" .. code, "example.org/#" .. code } do
    t.equal(mods.hash(pasted), hash, pasted)
  end
  t.equal(mods.hash "https://example.org/#coins", mods.hash "coins")
  for _, length in ipairs { 19, 33, #link - 4 } do t.contains(mods.refusal(link:sub(1, length)), "cut off") end
  t.contains(t.ok { "share", "flappy", "--site", "javascript:alert(1)", status = 2 }.stderr, "not a site's address")
  t.equal(share("flappy", "--seed", 3, "--site", "none"), code)
end)

t.case("a code carries a step that its lesson has", function()
  local code = share("lessons/bouncing", "--step", 3)
  t.differs(code, share "lessons/bouncing")
  t.equal(share(code), code)
  t.contains(t.ok { "share", "flappy", "--step", 2, status = 2 }.stderr, "has 0 steps")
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
  t.contains(mods.refusal((code:gsub("^pipit1", "pipit3"))), "newer Pipit")
  t.contains(mods.refusal(code .. ("x"):rep(70000)), "limit of 60000")
end)

t.case("a level that is too large for a code or a picture names the limit", function()
  local function level(count)
    local numbers = {}
    for index = 1, count do numbers[index] = math.random(1e9) end
    return t.write("level.json", t.encode(numbers))
  end
  t.write("g.lua", 'game {}; local _ = saved "@level"')
  t.contains(t.ok { "share", "g.lua", "--level", level(20000), status = 1 }.stderr, "limit is 60000")
  t.contains(t.ok { "share", "g.lua", "--level", level(1000), "--qr", "qr.png", status = 1 }.stderr, "limit of 2953")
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

t.case("a code of version 2 still opens", function()
  t.equal(t.ok { "sim", t.read(t.root .. "/tests/samples/share-2.txt"), "--ticks", 0 }.stderr, "part 0.3\n")
end)
