-- Cross-compiles base/ and sim/ with mingw-w64, and shows under Wine that they behave as they do here.
local t = require "support"

local PINNED = "147011.46998142672 10676acba0833183\n"
local INCLUDE = "-I" .. t.root .. "/engine"

local home = t.path ""
local wine = {
  WINEPREFIX = home .. "prefix", WINEDLLOVERRIDES = "mscoree,mshtml,winemenubuilder.exe=", WINEDEBUG = "-all",
  LC_ALL = "C.UTF-8",
}

--- Links the probe against a library of the engine's sources, and so only against those that it needs.
local function compile(tools, other_system, flags, ...)
  local command = { status = 0, tools .. "gcc", "-c", "-std=c11", "-O2", "-ffp-contract=off", INCLUDE }
  table.move(flags, 1, #flags, #command + 1, command)
  local found = t.run { "find", t.root .. "/engine/base", t.root .. "/engine/sim", "-name", "*.c", status = 0 }.stdout
  for file in found:gmatch "[^\n]+" do
    if not file:find(other_system .. "%.c$") then command[#command + 1] = file end
  end
  t.run(command)
  t.run { "sh", "-c", tools .. "ar rc engine.a *.o && rm *.o", status = 0 }
  -- Debian has no Chipmunk2D for Windows. The probe has no rigid bodies, so its functions can all be traps.
  local traps = { "#include <stdlib.h>" }
  for name in t.run { "sh", "-c", tools .. "nm -u engine.a | sort -u", status = 0 }.stdout:gmatch " U (cp%w+)" do
    traps[#traps + 1] = name ~= "cpMessage" and ("void %s(void) { abort(); }"):format(name) or nil
  end
  t.run { status = 0, tools .. "gcc", "-std=c11", "-O2", "-ffp-contract=off", INCLUDE, "-o", home .. "probe",
          t.write("traps.c", table.concat(traps, "\n")),
          t.root .. "/tests/windows/probe.c", "engine.a", ... }
  os.remove "engine.a"
end

local function probe(name, argument)
  t.defer(function() t.run { "wineserver", "--kill", env = wine } end)
  return { "wine", home .. "probe.exe", name, argument, env = wine, status = 0 }
end

local MINGW = "x86_64-w64-mingw32-"
t.run { MINGW .. "windres", t.root .. "/assets/package/pipit.rc", "-O", "coff", "manifest.res", status = 0 }
-- Chipmunk2D's headers are read from this system.
compile(MINGW, "_posix", { "-idirafter", "/usr/include", "-Wall", "-Wextra", "-Wconversion", "-Wno-float-conversion",
                           "-Wshadow", "-Wno-maybe-uninitialized", "-Werror" },
        "manifest.res", "-static")
compile("", "_windows", {}, "-lm", "-lpthread")

t.case("the simulation has the same hash on both systems", function()
  t.equal(t.run { home .. "probe", "simulate" }.stdout, PINNED, "here")
  t.equal(t.run(probe "simulate").stdout, PINNED, "on Windows")
end)

t.case("files with non-ASCII names are made, replaced, listed and read", function()
  t.equal(t.run(probe("files", "Jörð/小鳥/птица 🐦.lua")).stdout, "птица 🐦.lua new\n")
  t.equal(t.list "Jörð/小鳥", { "птица 🐦.lua" })
  t.equal(t.read "Jörð/小鳥/птица 🐦.lua", "new\n")
end)

t.case("a path may be typed with backslashes", function()
  t.equal(t.run(probe("files", [[games\mine\main.lua]])).stdout, "main.lua new\n")
end)

t.case("a save that dies half way leaves the old file", function()
  t.run(probe("die-saving", t.write("saves/é.json", "old")))
  t.equal(t.read "saves/é.json", "old")
end)

t.case("two programs that change one file lose nothing", function()
  t.write("saves/count", "0")
  local first, second = t.start(probe("count", "saves/count")), t.start(probe("count", "saves/count"))
  t.equal({ first:wait().status, second:wait().status }, { 0, 0 })
  t.equal(t.read "saves/count", "200")
end)

t.case("a runaway is stopped on any thread, and a sleeper is not", function()
  local outcomes = "out of time\nfinished\nout of memory\nout of time\n"
  t.equal(t.run { home .. "probe", "runaways" }.stdout, outcomes, "here")
  t.equal(t.run(probe "runaways").stdout, outcomes, "on Windows")
end)
