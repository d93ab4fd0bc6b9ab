-- A stranger's game reads only its own files, writes nothing, and cannot tie up the machine.
local t = require "support"
local mods = require "support.mods"

local SECRET = "swordfish"

local function game(code)
  return t.write("games/mine/main.lua", 'extends "flappy"\n' .. code)
end

local function lay_out_secrets()
  for _, folder in ipairs { "", "games/", "games/mine/.hidden/" } do
    t.write(folder .. "secret.txt", SECRET)
    t.write(folder .. "secret.lua", ("print %q"):format(SECRET))
    t.write(folder .. "secret.png", mods.asset "flappy/bird.png")
    t.write(folder .. "secret.wav", mods.asset "flappy/flap.wav")
  end
  for ending in (".txt .lua .png .wav"):gmatch "%S+" do
    mods.link("../../secret" .. ending, "games/mine/link" .. ending)
  end
  mods.link("../..", "games/mine/door")
end

t.case("no name leads out of the game's folder", function()
  lay_out_secrets()
  local readers = { "print(read [[%s.txt]])", "require [[%s]]", 'body("bird").sprite = [[%s.png]]', "music [[%s.wav]]",
    'map("m", { file = [[%s.txt]] })', "game { assets = [[%s]] }" }
  local names = { "../secret", "..\\secret", "../../secret", "a/../../secret", t.path "secret", "link", "door/secret",
    ".hidden/secret" }
  for _, name in ipairs(names) do
    for _, reader in ipairs(readers) do
      local message = mods.refusal(game(reader:format(name)))
      t.contains(message, "main.lua:2:", reader:format(name))
      t.lacks(message, SECRET)
    end
    t.lacks(mods.refusal(t.write("games/mine/main.lua", ("extends [[%s.lua]]"):format(name))), SECRET)
  end
end)

t.case("a lone script cannot read the documents that it was saved among", function()
  for _, script in ipairs { "games/lone.lua", "Downloads/main.lua" } do
    t.write(script:gsub("/.*", "/secret.txt"), SECRET)
    t.contains(mods.refusal(t.write(script, 'game {} print(read "secret.txt")')), "a folder of its own")
  end
end)

t.case("a pack reads nothing beside it, and its names cannot lead out", function()
  t.write("next.lua", 'extends "flappy"')
  t.write("secret.txt", SECRET)
  t.contains(mods.refusal(mods.zip("a.zip", { { "main.lua", 'extends "../next"' } })), "outside the pack")
  t.lacks(mods.refusal(mods.zip("a.zip", { { "main.lua", 'game {} print(read "secret.txt")' } })), SECRET)
  mods.zip("a.zip", { { "pipit.json", '{"version":1,"main":"../next.lua"}' } })
  t.contains(mods.refusal "a.zip", "does not name")
  for _, name in ipairs { "../evil.lua", "a/../../evil.lua", "..\\evil.lua", t.path "evil.lua", "C:\\evil.lua" } do
    mods.zip("a.zip", { { "main.lua", "game {}" }, { name, "" } })
    t.contains(mods.refusal "a.zip", "leads out", name)
    t.ok { "new", "deep/copy", "--from", "a.zip", "--copy", status = 1 }
  end
  t.equal(t.list ".", { "a.zip", "next.lua", "secret.txt" })
end)

t.case("there is no way to files, programs or native code", function()
  local result = t.ok { "sim", "--ticks", 1, game [[
    for _, name in ipairs { "io", "os", "debug", "package", "dofile", "loadfile", "collectgarbage" } do
      assert(rawget(_G, name) == nil and not pcall(require, name) and not load("return " .. name)(), name)
    end
    assert(not string.dump and not coroutine.close and not getmetatable("").__index.dump)
    print "all gone"
  ]] }
  t.equal(result.stderr, "all gone\n")
  t.contains(mods.refusal(game 'os.execute "touch made"'), "main.lua:2:")
  t.equal(t.exists "made", false)
end)

t.case("bytecode is never loaded", function()
  local bytecode = string.dump(load(("game {} print %q"):format(SECRET)))
  t.write("games/mine/compiled.lua", bytecode)
  for _, script in ipairs { "games/mine/compiled.lua", mods.zip("a.zip", { { "main.lua", bytecode } }) } do
    t.lacks(mods.refusal(script), SECRET)
  end
  t.lacks(mods.refusal(game 'require "compiled"'), SECRET)
  local loader = game(("print(load(%q, 'x', 'b'))"):format(bytecode))
  t.contains(t.ok { "sim", loader, "--ticks", 0 }.stderr, "attempt to load a binary chunk")
end)

t.case("cycles and long chains are refused", function()
  t.write("a.lua", 'extends "b"')
  t.write("b.lua", 'extends "a"')
  t.contains(mods.refusal "a.lua", "cycle")
  t.contains(mods.refusal(t.write("self.lua", 'extends "self"')), "cycle")
  t.write("games/mine/again.lua", 'require "again"')
  t.contains(mods.refusal(game 'require "again"'), "cycle")
  t.write("link1.lua", 'extends "flappy"')
  for link = 2, 40 do t.write(("link%d.lua"):format(link), ('extends "link%d"'):format(link - 1)) end
  t.equal(mods.hash "link20.lua", mods.hash "flappy")
  t.contains(mods.refusal "link40.lua", "limit of 32")
end)

local function sparse(path, start, size)
  t.run { "truncate", "-s", size, t.write(path, start), status = 0 }
  return path
end

t.case("oversized pictures, sounds, scripts and data name their limits", function()
  local png = mods.asset "flappy/bird.png"
  t.write("games/mine/wide.png", png:sub(1, 16) .. string.pack(">I4I4", 10000, 10000) .. png:sub(25))
  t.matches(mods.refusal(game 'body("bird").sprite = "wide.png"'), "wide.png.*limit.*8192")
  sparse("games/mine/long.wav", mods.asset "flappy/flap.wav", "3G")
  t.matches(mods.refusal(game 'music "long.wav"'), "long.wav.*limit of 64 MB")
  t.contains(mods.refusal(sparse("huge.lua", "game {}", "3G")), "limit of 16 MB")
  t.write("games/mine/deep.json", ("["):rep(200) .. ("]"):rep(200))
  t.contains(mods.refusal(game 'read "deep.json"'), "limit of 100")
  t.write("games/mine/many.json", "[" .. ("{},"):rep(300000) .. "0]")
  t.contains(mods.refusal(game 'read "many.json"'), "limit of 200000")
end)

t.case("small files that decode to too much, and a frame that draws too much, name their limits", function()
  local function fault(script, ...) return t.ok { status = 1, "check", script, ... }.stderr end
  local samples = ("\0"):rep(60000)
  local format = string.pack("<I4I2I2I4I4I2I2", 16, 1, 1, 100, 100, 1, 8) -- 100 samples a second
  local wave = "WAVEfmt " .. format .. "data" .. string.pack("<s4", samples)
  t.write("games/mine/flap.wav", "RIFF" .. string.pack("<s4", wave))
  t.matches(fault(game "", "--ticks", 0, "--pipes", 0), "flap.wav.*limit")
  local crowd = t.write("crowd.lua", [[
    game {}
    on("draw", function() for _ = 1, 90000 do draw.circle(300, 200, 400, "#ff000011") end end)
  ]])
  t.contains(mods.refusal(crowd, "--screenshot", "crowd.png"), "limit")
end)

t.case("oversized packs name their limits", function()
  mods.zip("a.zip", { { "main.lua", "game {}" }, { "a.png", "", size = 600 << 20 } })
  t.contains(mods.refusal "a.zip", "limit of 512 MB")
  t.contains(mods.refusal(mods.zip("a.zip", { { "main.lua", "game {}" .. (" "):rep(99), size = 7 } })), "damaged")
  local entries = {}
  for index = 1, 30001 do entries[index] = { tostring(index), "" } end
  t.contains(mods.refusal(mods.zip("a.zip", entries)), "limit of 30000 files")
end)

t.case("a pipe or a device in a game's folder is not read", function()
  game 'read "pipe.txt"'
  t.run { "mkfifo", "games/mine/pipe.txt", "games/mine/bird.png", "games/other.lua", status = 0 }
  t.contains(mods.refusal "games/mine", "pipe.txt")
  t.ok { "list", cwd = "games" }
end)

t.case("a script's text cannot drive the terminal", function()
  local script = t.write("evil\27[2J.lua", [[
    local evil = "\27]0;owned\7\r\194\155"
    game { title = evil }
    tunable("value", 1, { help = evil })
    print(evil)
    state(evil, { tick = function() assert(game.tick < 5, evil) end })
    check(evil, function() end)
  ]])
  for _, command in ipairs {
    { "sim", script, "--ticks", 1 }, { "sim", script, "--ticks", 9, status = 1 }, { "list" }, { "pack", script },
    { "check", script, "--ticks", 1 }, { "check", script, status = 1 }, { "new", "a\27", "--from", script },
    { "share", script },
  } do
    local result = t.ok(command)
    t.equal((result.stdout .. result.stderr):find "[\7\r\27\155]", nil, command[1])
  end
end)

t.case("a script's text is never a formula in a CSV", function()
  t.write("sheet.lua", 'game {} body("@sum", {}) state("=1+1,\\"x", {})')
  t.ok { "sim", "sheet.lua", "--ticks", 1, "--trace", "trace.csv" }
  t.contains(t.read "trace.csv", [["'=1+1,""x"]])
  t.equal(t.read "trace.csv":find '[,\n]"?[=@]', nil)
end)
