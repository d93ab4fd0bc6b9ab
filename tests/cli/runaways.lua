-- Each runaway is tried at load and in a handler. The system ends a process that goes on too long.
local t = require "support"

local CPU_SECONDS = 4 -- with room for a sanitizer

local function start(name, script)
  local limited = ('ulimit -t %d; exec "$@"'):format(CPU_SECONDS)
  return t.start { "sh", "-c", limited, "sh", t.executable, "sim", t.write(name, script), "--ticks", 3 }
end

local function runaway(name, code, cause)
  t.case(name, function()
    local jobs = {
      load = start("load.lua", "game {}\n\n" .. code),
      handler = start("handler.lua", 'game {}\non("tick", function()\n' .. code .. "\nend)"),
    }
    for file, job in pairs(jobs) do
      local result = job:wait()
      t.equal(result.status, 1, file .. ": " .. result.stderr)
      t.matches(result.stderr, file .. "%.lua:3: .*" .. cause)
    end
  end)
end

local TIME, MEMORY = "time limit", "limit is 256 MB"

runaway("a loop in a pcall in a loop", "while true do pcall(function() while true do end end) end", TIME)
runaway("a looping error handler", "xpcall(error, function() while true do end end)", TIME)
runaway("a looping __close", "local _ <close> = setmetatable({}, { __close = function() while true do end end })", TIME)
runaway("a looping __gc", "setmetatable({}, { __gc = function() while true do end end })", "__gc is not available")
runaway("a looping coroutine",
  "repeat coroutine.resume(coroutine.create(function() ::a:: goto a end)) until nil", TIME)
runaway("a pattern that backtracks", 'string.find(("a"):rep(3000), ".-.-.-b")', TIME)
runaway("repeating nothing", 'string.rep("", 1e15)', TIME)
runaway("moving nothing", "table.move({}, 1, 1e15, 2)", TIME)
runaway("a huge __len", "table.insert(setmetatable({}, { __len = function() return 1 << 50 end }), 1, 1)", TIME)
runaway("comparing long strings", 'local a, b = ("a"):rep(8e6), ("a"):rep(8e6) while a <= b do end', TIME)
runaway("upper-casing long strings", 'local a = ("a"):rep(8e6) while true do a = a:upper() end', TIME)
runaway("a plain search that nearly matches", 'string.find(("a"):rep(8e6), ("a"):rep(4e6) .. "b", 1, true)', TIME)
runaway("recursion that branches", "local function f(n) if n > 0 then f(n - 1) f(n - 1) end end f(100)", TIME)
runaway("compiling a long text", 'local text = ("x = 1;"):rep(2e6) while true do load(text) end', TIME)
runaway("one huge string", 'string.rep("x", 1e9)', MEMORY)
runaway("memory behind a pcall",
  'local all, part = {}, ("x"):rep(1e5) for i = 1, 1e9 do all[i] = { pcall(part.rep, part, 900) } end', MEMORY)
runaway("endless recursion", "local function f() return 1 + f() end f()", "stack overflow")
runaway("endless recursion through C", 'local function f() string.gsub("a", "a", f) end f()', "stack overflow")

-- The engine's own loops, which a script can make too long for one tick.
for name, setting in pairs {
  ["a heap of rigid bodies"] = [[kind("k", { rigid = "moving", shape = "circle", vx = 500 })
    on("enter", function() for i = 1, 1200 do spawn("k", { x = i / 999 }) end end)]],
  ["bodies that overlap across and never down"] = [[kind("k", { hits = "k", size = { 1e6, 0.01 } })
    on("enter", function() for i = 1, 999 do spawn("k", { size = { 1, 1e11 }, x = -6e5 - i * 9 }) end
      for i = 1, 150000 do spawn("k", { y = i * 2 }) end end)]],
  ["huge bodies in a huge map"] = [[map { columns = 4000, rows = 4000, tile_size = 1 } kind("k", { size = 9000,
    vy = 1 })
    on("enter", function() for _ = 1, 5000 do spawn "k" end end)]],
} do
  t.case(name, function()
    local result = start("game.lua", setting):wait()
    t.equal(result.status, 1, result.stderr)
    t.contains(result.stderr, "limit")
  end)
end
