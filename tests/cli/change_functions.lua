-- Functions and coroutines go on through a change in mid-play, with the new values and the new code.
local change = require "support.change"

change.case("a callback that is waiting still runs, and sees the new value", [[
  local bonus, total, later = tunable("bonus", 1), 0, nil
  on("tick", function()
    if game.tick == 2 then later = function() total = total + bonus end end
    if game.tick == 7 then later() end
  end)
  function report() return total end
]], "5 set bonus=30", "30")

local WALK = [[
  local stride, x, steps = tunable("stride", 1), 0, 0
  local function step() x = x + stride end
  local function walk(limit, ...)
    for i = 1, limit do step() steps = i coroutine.yield(...) end
  end
  local scene = %s
  on("tick", function() scene = scene or coroutine.wrap(walk) scene(99, "extra") end)
  function report() return x, steps end
]]

for made, how in pairs { ["in play"] = "nil", ["at load"] = "coroutine.wrap(walk)" } do
  change.case("a coroutine made " .. made .. " goes on with the new value", WALK:format(how), "5 set stride=10", "44 8")
  change.case("a coroutine made " .. made .. " finishes its old body and calls the new functions", WALK:format(how),
    { "x + stride", "x + 100", "steps = i", "steps = -i" }, "404 8")
end

change.case("a coroutine that play has not started is as the new script made it", [[
  local pace, n = tunable("pace", 1), 0
  local scene = coroutine.wrap(function(by) coroutine.yield() coroutine.yield(by, "old") end)
  scene(pace)
  on("tick", function() n = n + 1 end)
  function report() return n, scene() end
]], { '"old"', '"new"', '"pace", 1', '"pace", 2' }, "8 2 new")

change.case("one more closure from a factory takes no other's state", [[
  local function purse() local coins = 0 return function(more) coins = coins + more return coins end end
  local shops = {}
  for i = 1, tunable("shops", 2) do shops[i] = purse() end
  local mine = purse()
  on("tick", function() mine(1) shops[2](10) end)
  function report() return mine(0), shops[1](0), shops[2](0), shops[3] and shops[3](0) end
]], "5 set shops=3", "8 0 80 0")

local MADE_IN_PLAY = [[
  local greeting, seen, made = "hello", {}, nil
  local function maker(at, unused)
    return function() return "old", at end
  end
  on("tick", function() if game.tick == 2 then made = maker(game.tick) seen[made] = true end end)
  function report() return seen[made], made() end
]]

change.case("a function made in play takes its new code and keeps its variables", MADE_IN_PLAY,
  { '"old"', '"new"' }, "true new 2")
change.case("even where another is written in above it", MADE_IN_PLAY,
  { '"old"', '"new"', "local function maker", "local function f() return function() end end\nlocal function maker" },
  "true new 2")
change.case("it can start to use one of the file's variables", MADE_IN_PLAY, { '"old"', "greeting" }, "true hello 2")
change.case("and its own can be renamed", MADE_IN_PLAY, { "(at,", "(when,", '"old", at', '"old", when' }, "true old 2")
change.case("but it cannot gain one that it never captured", MADE_IN_PLAY, { '"old"', "unused" }, "true old 2",
  "game.lua:3: a function that play made never had 'unused', so it keeps its old code")
change.case("one whose definition is gone goes on as it was", MADE_IN_PLAY,
  { 'return function() return "old", at end', "return print" }, "true old 2")

change.case("choosing another function does not hand it the first one's state", [[
  local function chaser() local n = 0 return function() n = n + 1 return "chase", n end end
  local function idler() local n = 0 return function() n = n + 1 return "idle", n end end
  local think = (tunable("lazy", false) and idler or chaser)()
  on("tick", function() think() end)
  function report() return think() end
]], "5 set lazy=true", "idle 5")

change.case("a handler's own variables stay with it when another is written in above", [[
  local shown = {}
  do local n = 0 on("tick", function() n = n + 1 shown.first = n end) end
  do local n = 0 on("tick", function() n = n + 10 shown.second = n end) end
  function report() return shown.first, shown.second, shown.new end
]], { "local shown = {}", 'local shown = {}\n  do local n = 0 on("tick", function() n = n - 1 shown.new = n end) end' },
  "8 80 -4")

change.case("an instance keeps its class when another is written in above, and gets its new methods", [[
  local made = {}
  local function class(name)
    local new = { name = name }
    new.__index, made[#made + 1] = new, new
    return new
  end
  local Frog = class "Frog"
  function Frog:call() return "croak" end
  local pet
  on("tick", function() pet = pet or setmetatable({}, Frog) end)
  function report() return pet.name, pet:call(), getmetatable(pet) == Frog, #made end
]], { "local Frog", 'local Crow = class "Crow"\nfunction Crow:call() return "caw" end\nlocal Frog', "croak", "ribbit" },
  "Frog ribbit true 2")

change.case("a list of timers that play has changed stays whole", [[
  local jobs, fired = {}, ""
  local function later(wait, job) jobs[#jobs + 1] = { wait = wait, job = job } end
  later(2, function() fired = fired .. "a" end)
  later(7, function() fired = fired .. "b" end)
  on("tick", function()
    for i = #jobs, 1, -1 do
      jobs[i].wait = jobs[i].wait - 1
      if jobs[i].wait == 0 then table.remove(jobs, i).job() end
    end
  end)
  function report() return fired end
]], { "later(2,", "later(1, function() fired = '?' end)\nlater(2,", '"b"', '"c"' }, "ac",
  "game.lua:1: play has changed 'jobs' too, so it stays as it is")

change.case("a walk through a table or a text goes on where it was", [[
  local letters, word, seen = ("abcdefgh"):gmatch ".", {}, ""
  for i = 1, 20 do word["k" .. 100 + i] = i end
  local step = coroutine.wrap(function() for _, n in pairs(word) do coroutine.yield(n * tunable "by") end end)
  tunable("by", 1)
  on("tick", function() seen = seen .. letters() .. step() end)
  function report() return seen end
]], "5 set by=2", "a1b2c3d4e10f12g14h16")

change.case("a timer's arguments and a body's fields can hold functions", [[
  local hero, said = body("hero", { fields = { plan = false } }), ""
  on("enter", function()
    hero.plan = function() return "old plan" end
    after(100, "ring", function() return "old bell" end)
  end)
  on("ring", function(bell) said = bell() end)
  function report() return said, hero.plan() end
]], { "old", "new" }, "new bell new plan")
