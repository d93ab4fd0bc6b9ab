-- What is particular to the Windows program.
local t = require "support"
local systems = require "support.systems"

local LINUX, EXE, COM = t.root .. "/build/pipit", t.build .. "/pipit.exe", t.build .. "/pipit.com"

systems.agree("made on Linux, verified on Windows", { LINUX }, { t.executable })
systems.agree("made on Windows, verified on Linux", { t.executable }, { LINUX })

local function headers(program) return t.run { "x86_64-w64-mingw32-objdump", "-p", program, status = 0 }.stdout end

t.case("pipit.exe opens no console, and needs only Windows' own libraries", function()
  t.contains(headers(EXE), "(Windows GUI)")
  t.contains(headers(COM), "(Windows CUI)")
  for library in (headers(EXE) .. headers(COM)):gmatch "DLL Name: (%S+)" do
    t.truthy(t.exists(os.getenv "WINEPREFIX" .. "/drive_c/windows/system32/" .. library:lower()), library)
  end
end)

t.case("pipit.com passes on arguments, output and the status", function()
  t.write("Jörð 小鳥/птица 🐦.lua", 'game {} print "é"')
  local result = t.run { "wine", COM, "sim", [[Jörð 小鳥\птица 🐦.lua]], "--ticks", 1, "--json", status = 0 }
  t.equal({ t.decode(result.stdout).ticks, result.stderr }, { 1, "é\n" })
  t.contains(t.run { "wine", COM, "sim", "--tick", status = 2 }.stderr, "unknown option")
end)

t.case("it prints in a terminal", function()
  local command = { "script", "--quiet", "--return", "--command", 'wine "$COM" sim ñandú --ticks 1', "/dev/null",
                    env = { COM = COM }, status = 1 }
  t.contains(t.run(command).stdout, "'ñandú'")
end)

t.case("what goes to stdout is the same bytes as on Linux", function()
  local trace = { "sim", "flappy", "--ticks", 50, "--bot", "expert", "--trace", "-" }
  t.equal(t.ok(trace).stdout, t.run { LINUX, status = 0, table.unpack(trace) }.stdout)
end)

t.case("a pack that is being played can be moved, and an old one replaced", function()
  t.write("mine/main.lua", 'game {} print "playing"')
  t.ok { "pack", "mine", "-o", "mine.zip" }
  t.ok { "pack", "mine", "-o", "mine.zip" }
  local job = t.start { t.executable, "mine.zip", env = { SDL_VIDEODRIVER = "dummy" } }
  t.wait_for("play to start", function() return job:stderr():find "playing" end)
  t.run { "wine", "cmd", "/c", "ren", "mine.zip", "moved.zip" }
  t.truthy(t.exists "moved.zip")
end)

t.case("text in other scripts comes from the system's fonts, and Arabic letters join", function()
  local function picture(text)
    t.write("game.lua", ('game {} on("draw", function() draw.text("%s", 100, 100, { size = 40 }) end)'):format(text))
    t.ok { "sim", "game.lua", "--ticks", 1, "--screenshot", "frame.png" }
    return t.image "frame.png"
  end
  t.between(picture "小鳥":changed(picture "重力"), 200, math.huge, "both would be boxes")
  t.between(picture "سسس":changed(picture "س\u{200C}س\u{200C}س"), 200, math.huge, "both would be apart")
end)
