-- No command replaces a file that the game reads.
local t = require "support"

local function picture(path, color)
  t.write(path, "")
  t.run { "convert", "-size", "36x10", "xc:" .. color, path, status = 0 }
end

local function write_game()
  t.write("g/main.lua", [[
    extends "flappy"
    print(read("data.json").n, read("levels/" .. tunable("level", 1) .. ".json").n)
    on("hit", function() body("bird").sprite = "boom" .. 1 .. ".png" end)
  ]])
  for _, name in ipairs { "data", "levels/1", "levels/2" } do t.write("g/" .. name .. ".json", '{"n": 1}') end
  picture("g/bird.png", "red")
  picture("g/boom1.png", "blue")
end

local function refused(path, command)
  local before = t.exists(path) and t.read(path)
  command[#command + 1], command.status = path, 2
  command.env = { SDL_VIDEODRIVER = "dummy" }
  t.contains(t.pipit(command).stderr, "own files")
  t.equal(t.exists(path) and t.read(path), before, path)
end

t.case("every option that writes refuses each of the game's files", function()
  write_game()
  t.ok { "sim", "g", "--ticks", 1, "--record", "run.json" }
  for _, path in ipairs { "g/bird.png", "g/data.json", "g/boom1.png", "g/levels/2.json" } do
    for _, option in ipairs { "--screenshot", "--record", "--trace" } do
      refused(path, { "sim", "g", "--ticks", 1, option })
    end
    refused(path, { "g", "--frames", 1, "--screenshot" })
    refused(path, { "replay", "run.json", "--verify", "--trace" })
    refused(path, { "analyze", "g", "--runs", 1, "--plot" })
    refused(path, { "sweep", "g", "--runs", 1, "--vary", "gravity=0.3:0.4:2", "--csv" })
    refused(path, { "share", "g", "--qr" })
    refused(path, { "pack", "g", "-o" })
  end
end)

t.case("it is the file that counts, and not how it is named or reached", function()
  write_game()
  t.run { "ln", "-s", "g/data.json", "soft.json", status = 0 }
  t.run { "ln", "g/data.json", "hard.json", status = 0 }
  t.ok { "pack", "g", "-o", "g.zip" }
  t.write("variant/main.lua", 'extends "../g"')
  for _, path in ipairs { "soft.json", "hard.json", "./g/levels/../data.json" } do
    refused(path, { "sim", "g", "--ticks", 1, "--trace" })
  end
  refused("g/bird.png", { "sim", "variant", "--ticks", 1, "--screenshot" })
  refused("g.zip", { "sim", "flappy", "--mod", "g.zip", "--ticks", 1, "--record" })
end)

t.case("a new file may not take the place of one of the base's", function()
  t.write("g/main.lua", 'extends "flappy"')
  refused("g/bird.png", { "sim", "g", "--ticks", 1, "--screenshot" })
end)

t.case("earlier results in the game's folder are replaced, until the game uses one", function()
  write_game()
  for _ = 1, 2 do
    t.ok { "sim", "g", "--ticks", 1, "--screenshot", "g/shot.png", "--record", "g/run.json", "--trace", "g/run.csv" }
    t.ok { "sim", "g", "--ticks", 1, "--trace", "g/trace.json" }
    t.ok { "sweep", "g", "--runs", 1, "--vary", "gravity=0.3:0.4:2", "--csv", "g/sweep.csv", "--plot", "g/sweep.png" }
  end
  t.equal(t.run { "identify", "-format", "%[Software]", "g/shot.png", status = 0 }.stdout, "Pipit")
  t.edit("g/main.lua", 'on("hit"', 'on("draw", function() draw.image("shot.png", 0, 0) end) on("hit"')
  refused("g/shot.png", { "sim", "g", "--ticks", 1, "--screenshot" })
end)

t.case("a recording is kept when the terminal is closed", function()
  t.write("g.lua", 'game {} on("tick", function() if game.tick == 3 then print "playing" end end)')
  for _, words in ipairs { { "g.lua" }, { "sim", "g.lua", "--ticks", 1e12 } } do
    local command = { "env", "--default-signal=HUP", t.executable, env = { SDL_VIDEODRIVER = "dummy" } }
    table.move(words, 1, #words, #command + 1, command)
    table.move({ "--record", "run.json" }, 1, 2, #command + 1, command)
    local job = t.start(command)
    t.wait_for("play", function() return job:stderr():find "playing" end)
    job:signal "HUP"
    job:wait()
    t.truthy(t.json { "replay", "run.json", "--verify" }.ticks >= 3)
    assert(os.remove "run.json")
  end
end)
