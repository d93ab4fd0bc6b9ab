-- Games built at random from classes, closures, coroutines, aliases and lists, put through random
-- changes and edits. SEEDS=N tries more of them.
local t = require "support"

local SEEDS, TICKS = tonumber(os.getenv "SEEDS") or 12, 30

-- Each part has declarations and a tick, in which @ makes its names its own. `A` and `B` are
-- tunables, and 101 is a number for an edit to change.
local PARTS = {
  { [[
local Class@ = { name = "class@" }
Class@.__index = Class@
function Class@:step() self.n = self.n + A + 101 end
local items@ = {}
for i = 1, B do items@[i] = setmetatable({ n = i, name = "item" .. i }, Class@) end]], [[
for _, item in ipairs(items@) do item:step() note(item.n) end
if random(4) == 1 then items@[#items@ + 1] = setmetatable({ n = 0 }, Class@) end]] },
  { [[
local function counter@(by) local n = 0 return function() n = n + by + 101 return n end end
local counters@, late@ = {}, nil
for i = 1, B do counters@[i] = counter@(A) end]], [[
note(counters@[random(#counters@)]())
late@ = random(5) > 1 and late@ or counter@(game.tick)
note(late@())]] },
  { [[
local function scene@(...)
  local sum = select("#", ...)
  for key, value in pairs { a = 1, b = 2, c = 3 } do
    local function add() sum = sum + value * A + #key + 101 end
    pcall(function() add() coroutine.yield(sum) end)
  end
end
local playing@ = coroutine.create(scene@)]], [[
if coroutine.status(playing@) == "dead" then playing@ = coroutine.create(scene@) end
note(select(2, coroutine.resume(playing@, nil, 1)) or 0)]] },
  { [[
local sides@ = { left = { goals = 0 }, right = { goals = 0 } }
sides@.left.other, sides@.right.other = sides@.right, sides@.left
local mine@ = B % 2 == 0 and sides@.left or sides@.right]], [[
mine@.goals = mine@.goals + 101
note(mine@.other.goals - sides@.left.goals)]] },
  { [[
queue@ = { 1, 2, A, B, 101 }]], [[
table.insert(queue@, (table.remove(queue@, random(#queue@))))
note(queue@[1])]] },
  { [[
local set@, index@ = {}, {}
for i = 1, B + 10 do
  local member = { id = i }
  set@[member], index@["k" .. i] = { weight = A }, member
end]], [[
for member, value in pairs(set@) do note(member.id * value.weight) end
set@[next(set@)], set@[{ id = game.tick }] = nil, { weight = 101 }
index@["k" .. random(20)] = nil
note(#(next(index@) or ""))]] },
  { [[
local calls@ = {}
local hero@ = body("hero@", { vx = A, fields = { plan = false, bag = { B } } })
on("ring@", function(call) note(call()) end)]], [[
local made = game.tick
calls@[#calls@ + 1] = function() return made + A + 101 end
hero@.plan = hero@.plan or calls@[1]
note(hero@.plan() + hero@.bag[1])
if made % 4 == 0 then after(60, "ring@", table.remove(calls@)) end]] },
}

local function script_of(parts)
  local lines = { [[
local A, B = tunable("a", 2), tunable("b", 3)
local function note(n) game.score = (game.score * 31 + n) % 1000003 end]] }
  for _, part in ipairs(parts) do
    local text = PARTS[part.kind][1] .. '\non("tick", function()\n' .. PARTS[part.kind][2] .. "\nend)"
    lines[#lines + 1] = text:gsub("@", part.name):gsub("101", part.number)
  end
  return table.concat(lines, "\n")
end

local names = 0

local function new_part()
  names = names + 1
  return { kind = math.random(#PARTS), name = "_" .. names, number = 101 }
end

local function copy_of(parts)
  local copy = {}
  for i, part in ipairs(parts) do copy[i] = { kind = part.kind, name = part.name, number = part.number } end
  return copy
end

local EDITS = {
  function(parts) table.insert(parts, math.random(#parts + 1), new_part()) end,
  function(parts) if #parts > 1 then table.remove(parts, math.random(#parts)) end end,
  function(parts) parts[math.random(#parts)].number = math.random(99) end,
  function(parts) parts[math.random(#parts)].name = new_part().name end,
  function(parts) table.insert(parts, 1, table.remove(parts)) end,
}

local function edit(parts)
  parts = copy_of(parts)
  EDITS[math.random(#EDITS)](parts)
  return parts, t.write(("edit%d.lua"):format(math.random(1 << 30)), script_of(parts))
end

local function run(lines, ...)
  return t.json { "sim", "game.lua", "--ticks", TICKS, "--input", t.write("input.txt", table.concat(lines, "\n")), ... }
end

local function each_game(name, body)
  t.case(name, function()
    for seed = 1, SEEDS do
      math.randomseed(seed)
      local parts = {}
      for i = 1, math.random(2, 6) do parts[i] = new_part() end
      t.write("game.lua", script_of(parts))
      body(parts, "seed " .. seed)
    end
  end)
end

each_game("an unchanged reload, a change and its reverse, or an added comment changes nothing", function(parts, seed)
  t.write("remark.lua", "-- a remark\n" .. script_of(parts))
  local lines = {}
  for tick = 1, TICKS do
    lines[#lines + 1] = ({
      "@ reload game.lua", "@ reload remark.lua", "@ set a=" .. math.random(9) .. "\n@ set a=2",
      "@ set b=" .. math.random(6) .. "\n@ set b=3", "@ reload " .. select(2, edit(parts)) .. "\n@ reload game.lua",
    })[math.random(5)]:gsub("@", tick)
  end
  t.equal(run(lines), (run {}), seed)
end)

each_game("an unchanged reload changes nothing after any number of edits", function(parts, seed)
  local edits, with_reloads = {}, {}
  for tick = 4, TICKS - 2, 4 do
    local file
    parts, file = edit(parts)
    edits[#edits + 1] = tick .. " reload " .. file
    with_reloads[#edits] = ("%s\n%d reload %s"):format(edits[#edits], tick + 2, file)
  end
  t.equal(run(with_reloads), (run(edits)), seed)
end)

local UNUSED = { "do local _ = { 1, { 2 } } end", "local unused@ = { 'x@', {} }", "local function unused@() end" }

each_game("unused code, added a line at a time, does not change how it plays", function(parts, seed)
  local text, lines = script_of(parts), {}
  for tick = 3, TICKS, 3 do
    local at, line = text:find("\n", math.random(#text)), UNUSED[math.random(#UNUSED)]:gsub("@", tick)
    local longer = at and text:sub(1, at) .. line .. text:sub(at)
    if longer and load(longer) then text = longer end
    lines[#lines + 1] = tick .. " reload " .. t.write(("unused%d.lua"):format(tick), text)
  end
  t.equal(run(lines).score, run {}.score, seed)
end)

each_game("a change before play equals a fresh start with it", function(parts, seed)
  local a, b = math.random(9), math.random(6)
  t.equal(run { "1 set a=" .. a, "1 set b=" .. b }, (run({}, "--set", "a=" .. a, "--set", "b=" .. b)), seed)
  local _, file = edit(parts)
  t.equal(run { "1 reload " .. file }, (t.json { "sim", file, "--ticks", TICKS }), seed)
end)

each_game("a renamed part plays on as it would have", function(parts, seed)
  parts[1].name = "_renamed"
  local renamed = t.write("renamed.lua", script_of(parts))
  if parts[1].kind ~= #PARTS then t.equal(run { "12 reload " .. renamed }.score, run {}.score, seed) end
end)

each_game("random changes and edits give one result in every process, and replay", function(parts, seed)
  local lines = {}
  for tick = 2, TICKS, 2 do
    local file
    if math.random(2) == 1 then parts, file = edit(parts) end
    lines[#lines + 1] = tick .. (file and " reload " .. file or (" set %s=%d"):format(tick % 4 == 0 and "a" or "b",
      math.random(6)))
  end
  local played = run(lines, "--record", "run.json")
  t.equal(run(lines), played, seed)
  local replayed = t.json { "replay", "run.json", "--verify" }
  t.equal({ replayed.verified, replayed.hash }, { true, played.hash }, seed)
end)
