-- A full disk or a kill during any save leaves the old file, whole. Both are brought about by a limit on the size of
-- files: the write that passes it either fails or, by the signal's default action, kills the program on the spot.
local t = require "support"

local KILLED = 128 + 25 -- SIGXFSZ
local NO_WINDOW = { SDL_VIDEODRIVER = "dummy" }

local SAVER = [[
game {}
action("score", { "space" })
local amount = tunable("amount", 1)
state("playing", { round = true, enter = function() save("amount", amount) end })
]]

local TOO_LARGE = "cannot write: " .. (t.under_wine and "Invalid argument" or "File too large")

--- Pipit's messages go through a pipe, which the limit does not reach.
local function limited(bytes, kills, arguments)
  local line = ("set -o pipefail; %s prlimit --core=0 --fsize=%d \"$@\" 2>&1 | cat >&2"):format(
    kills and "" or "trap '' XFSZ;", bytes)
  return table.move(arguments, 1, #arguments, 6, { "bash", "-c", line, "-", t.executable, env = NO_WINDOW })
end

local function drafts_beside(path)
  return (table.concat(t.list(path:match "(.*)/" or "."), " "):match "%S*%.draft")
end

--- `arguments` would change the file at `path`, as the last step shows.
local function survives(path, arguments)
  local old = t.read(path)
  for _, bytes in ipairs { 0, 1, #old // 2 } do
    t.contains(t.run(limited(bytes, false, arguments)).stderr, TOO_LARGE)
    t.equal(t.read(path), old, "after a full disk")
    t.equal(drafts_beside(path), nil)
  end
  for _, bytes in ipairs { 0, #old // 2 } do
    t.equal(t.run(limited(bytes, true, arguments)).status, KILLED)
    t.equal(t.read(path), old, "after a kill")
  end
  t.equal(t.run(limited(1 << 30, true, arguments)).status, 0)
  t.differs(t.read(path), old)
end

local function saves_file()
  return "data/pipit/saves/" .. t.matches(table.concat(t.list "data/pipit/saves", " "), "saver%S*%.json")
end

t.case("a script", function()
  survives(t.write("saver.lua", SAVER), { "set", "saver.lua", "amount=2" })
end)

t.case("a recording", function()
  t.ok { "sim", "flappy", "--ticks", 1, "--record", "run.json" }
  survives("run.json", { "sim", "flappy", "--ticks", 2, "--record", "run.json" })
end)

t.case("a picture", function()
  t.ok { "sim", t.write("saver.lua", SAVER), "--ticks", 1, "--screenshot", "last.png" }
  survives("last.png", { "sim", "flappy", "--ticks", 1, "--screenshot", "last.png" })
end)

t.case("a pack", function()
  t.ok { "pack", t.write("saver.lua", SAVER), "-o", "saver.zip" }
  t.edit("saver.lua", "game {}", 'game { title = "Another" }')
  survives("saver.zip", { "pack", "saver.lua", "-o", "saver.zip" })
end)

t.case("saved data, which shares its file with the best scores", function()
  t.ok { t.write("saver.lua", SAVER), "--frames", 2, env = NO_WINDOW }
  survives(saves_file(), { "saver.lua", "--frames", 2, "--set", "amount=2" })
end)

t.case("a trace that cannot be finished is a failure", function()
  local result = t.run(limited(100, false, { "sim", "flappy", "--ticks", 9, "--trace", "trace.jsonl" }))
  t.equal({ result.status, result.stderr }, { 1, "pipit: trace.jsonl: " .. TOO_LARGE .. "\n" })
end)

t.case("a damaged save is kept aside and reported", function()
  t.ok { t.write("saver.lua", SAVER), "--frames", 2, env = NO_WINDOW }
  local path = saves_file()
  local damaged = t.read(path):sub(1, 30)
  t.write(path, damaged)
  t.contains(t.ok { "saver.lua", "--frames", 2, env = NO_WINDOW }.stderr, "damaged")
  t.equal(t.read(path .. ".damaged-1"), damaged)
  t.equal(t.decode(t.read(path)).data, { amount = "1" })
end)

t.case("copies of Pipit that save at once lose nothing", function()
  t.write("saver.lua", (SAVER:gsub('save%("amount"', 'save("key " .. amount')))
  local jobs, expected = {}, {}
  for amount = 1, 8 do
    expected["key " .. amount] = tostring(amount)
    jobs[amount] = t.start { t.executable, "saver.lua", "--frames", 20, "--set", "amount=" .. amount, env = NO_WINDOW }
  end
  for _, job in ipairs(jobs) do t.equal(job:wait().status, 0) end
  t.equal(t.decode(t.read(saves_file())).data, expected)
end)

t.case("the sample of version 1 opens, and a newer file is left alone", function()
  t.write("saver.lua", SAVER .. 'on("tick", function() print(game.best, saved("hats", {})[2]) end)')
  local function play() return t.ok { "saver.lua", "--uncapped", "--frames", 1, env = NO_WINDOW }.stderr end
  play()
  local path = t.write(saves_file(), t.read(t.root .. "/tests/samples/saves-1.json"))
  t.equal(play(), "17\tfez\n")
  t.edit(path, '"version": 1', '"version": 2')
  local newer = t.read(path)
  t.contains(play(), "saved by a newer Pipit")
  t.equal(t.read(path), newer)
end)
