-- A window whose script, picture and sound are replaced again and again. The picture and the sound take megabytes
-- once decoded, so that even a few lost ones would show.
local t = require "support"

local ROUNDS, SLACK_KB = 80, 24 * 1024

local GAME = [[
body("box", { x = 200, y = 200, size = 300, sprite = "box.png", spin = 0.1 })
on("tick", function() if game.tick %% 5 == 0 then sound "noise.wav" end end)
on("draw", function() draw.text("edit %d, tick " .. game.tick, 20, 20, { size = %d }) end)
local edit = %d
on("tick", function() game.score = edit end)
]]

local function wave(sample)
  local data = string.pack("<i2", sample):rep(1 << 19)
  local format = string.pack("<I2I2I4I4I2I2", 1, 1, 44100, 88200, 2, 16)
  return string.pack("<c4s4", "RIFF", string.pack("<c4c4s4c4s4", "WAVE", "fmt ", format, "data", data))
end

--- The peak of memory, since the present figure dips while a file is being replaced, and the open descriptors.
local function usage(pid)
  return tonumber(t.read("/proc/" .. pid .. "/status"):match "VmHWM:%s*(%d+)"), #t.list("/proc/" .. pid .. "/fd")
end

t.case("memory and descriptors stay flat through good and bad saves of every kind of file", function()
  local pictures = {}
  for index, colour in ipairs { "red", "blue" } do
    pictures[index] = t.run { "convert", "-size", "900x900", "xc:" .. colour, "png32:-", status = 0 }.stdout
  end
  local function save(edit)
    t.write("game/box.png", pictures[edit % 2 + 1])
    t.write("game/noise.wav", wave(edit))
    t.write("game/main.lua", GAME:format(edit, 20 + edit % 2, edit))
  end
  save(0)
  -- With a fixed threshold, the C library gives large blocks back as soon as they are freed.
  local env = { SDL_VIDEODRIVER = "dummy", MALLOC_MMAP_THRESHOLD_ = 1 << 17 }
  local job = t.start { t.executable, "game", "--trace", "trace.jsonl", env = env }
  local function wait_until_shown(edit)
    t.wait_for("edit " .. edit, function()
      assert(job:running(), job:stderr())
      return t.run { "tail", "-n", 8, "trace.jsonl" }.stdout:find('^[^\n]*"score":' .. edit .. ",")
    end)
  end
  local function play(first, last)
    for edit = first, last do
      if edit % 4 == 0 then
        local said = #job:stderr()
        t.write("game/box.png", pictures[1]:sub(1, 100))
        t.write("game/noise.wav", "RIFF")
        t.write("game/main.lua", "local broken" .. edit .. " = = 1")
        t.wait_for("the fault", function() return job:stderr():find("main.lua:1:", said + 1, true) end)
      end
      save(edit)
      wait_until_shown(edit)
    end
    return usage(job.pid)
  end
  wait_until_shown(0)
  local early_kb, early_descriptors = play(1, ROUNDS // 4)
  local late_kb, late_descriptors = play(ROUNDS // 4 + 1, ROUNDS)
  print(("peak %d KB, then %d KB"):format(early_kb, late_kb))
  t.between(late_kb, 0, early_kb + SLACK_KB)
  t.between(late_descriptors, 0, early_descriptors + 1) -- it may be caught reading a file
  t.equal(job:stop().status, 0)
end)
