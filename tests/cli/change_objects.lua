-- A change in mid-play never moves a value from one object to another, and never guesses.
local t = require "support"
local change = require "support.change"

local AT_2 = "on('tick', function() if game.tick == 2 then %s end end)\n"
local SHOW = [[
function show(list)
  local words = {}
  for i, item in ipairs(list) do
    words[i] = type(item) == "table" and (item.name or item.x) .. "=" .. item.hp or item
  end
  return table.concat(words, ",")
end
]]

--- `play` runs in tick 2.
local function case(name, top, play, report, ...)
  change.case(name, top .. "\n" .. SHOW .. AT_2:format(play) .. "function report() return " .. report .. " end", ...)
end

-- Aliases.

case("choosing another item of a list leaves each with its own",
  "local rooms = { { name = 'hall', hp = 0 }, { name = 'attic', hp = 0 } } local here = rooms[tunable('room', 1)]",
  "rooms[1].hp = 4", "here.name, show(rooms)", "5 set room=2", "attic hall=4,attic=0")

case("so does choosing between two that no function names",
  "local CALM, WILD = { name = 'calm', hp = 1 }, { name = 'wild', hp = 1 }\n"
    .. "local mood = tunable('wild', false) and WILD or CALM",
  "mood.hp = 9", "show { mood }", "5 set wild=true", "wild=1")

case("twins keep their own when their aliases change places",
  "local function side() return { hp = 0 } end local sides = { red = side(), blue = side() }\n"
    .. "local swap = tunable('swap', false)\n"
    .. "sides.a, sides.b = swap and sides.blue or sides.red, swap and sides.red or sides.blue\n"
    .. "local ours, theirs = sides.a, sides.b",
  "sides.red.hp = 3", "sides.red.hp, sides.blue.hp, ours.hp, theirs.hp", "5 set swap=true", "3 0 0 3")

case("and when an edit moves an alias and makes another table first",
  "local sides = { red = { hp = 0 }, blue = { hp = 0 } } sides.active = sides.red",
  "sides.red.hp = 3", "sides.red.hp, sides.blue.hp, sides.active.hp",
  { "local sides =", "local extra = {} local sides =", "= sides.red\n", "= sides.blue\n" }, "3 0 0")

case("what play chose stays chosen when the default is edited",
  "local SLOW, FAST = { name = 'slow' }, { name = 'fast' } local usual, picked = SLOW, nil",
  "picked = usual", "picked.name, usual.name", { "picked = SLOW", "picked = FAST" }, "slow fast")

case("an item that was deleted does not become the one that its alias now names",
  "local all = { { name = 'hall', hp = 0 }, { name = 'attic', hp = 0 } } local here = all[1]",
  "here.hp = 4", "here.name, show(all)",
  { "{ name = 'hall', hp = 0 }, { name = 'attic', hp = 0 }",
    "{ name = 'attic', hp = 0 }, { name = 'roof', hp = 0 }", "all[1]", "all[2]" }, "roof attic=0,roof=0")

case("giving one of its holders a table of its own leaves the shared one with the others",
  "local ORIGIN = { x = 0 } local a, b = { at = ORIGIN }, { at = ORIGIN, 1 }", "ORIGIN.x = 2", "a.at.x, b.at.x",
  { "ORIGIN, 1", "{ x = 0 }, 1" }, "2 0")

local LEVELS = "local function hall() return { hp = 0 } end\n"
  .. "local function attic() return { hp = 0, dark = true } end\n"

case("tables from different constructors are different tables",
  LEVELS .. "local here = tunable('up', false) and attic() or hall()", "here.hp = 4", "here.hp", "5 set up=true", "0")
case("after an edit too", LEVELS .. "local here = hall()", "here.hp = 4", "here.hp", { "= hall()", "= attic()" }, "0")
case("but an edited constructor is the same one", LEVELS .. "local here = hall()", "here.hp = 4", "here.hp, here.wide",
  { "{ hp = 0 }", "{ hp = 0, wide = true }" }, "4 true")

t.case("choosing another module does not hand it the first one's data", function()
  t.write("hall.lua", "return { name = 'hall', hp = 0 }")
  t.write("attic.lua", "return { name = 'attic', hp = 0 }")
  local script = "local here = require(tunable('room', 'hall', { choices = { 'hall', 'attic' } }))\n"
    .. AT_2:format "here.hp = 4" .. "function report() return here.name, here.hp end"
  t.equal(change.run(script, "5 set room=attic"), "attic 0")
end)

-- Lists.

local PETS = "local pets = { { name = 'cat', hp = 5 }, { name = 'dog', hp = 5 } }"

case("an item that is written in above takes nothing from the others", PETS, "pets[1].hp = 1", "show(pets)",
  { "{ { name", "{ { name = 'eel', hp = 5 }, { name" }, "eel=5,cat=1,dog=5")

case("items that change places take their values with them", PETS, "pets[1].hp = 1", "show(pets)",
  { "'cat'", "'tmp'", "'dog'", "'cat'", "'tmp'", "'dog'" }, "dog=5,cat=1")

case("an item can be edited while another is added", PETS, "pets[2].hp = 1 pets[1].name = 'Tom'", "show(pets)",
  { "'cat', hp = 5 }", "'cat', hp = 7 }, { name = 'eel', hp = 5 }" }, "Tom=7,eel=5,dog=1")

case("items with no names go by their contents",
  "local posts = { { x = 10, hp = 5 }, { x = 20, hp = 5 }, { x = 30, hp = 5 } }", "posts[2].hp = 1", "show(posts)",
  { "{ x = 10, hp = 5 }, ", "", "30, hp = 5 }", "30, hp = 5 }, { x = 40, hp = 5 }" }, "20=1,30=5,40=5")

case("moving one item of a level drawn as text leaves the other alone",
  "local posts = {} for x in ('..o..o'):gmatch '()o' do posts[#posts + 1] = { x = x, hp = 5 } end", "posts[1].hp = 1",
  "show(posts)", { "..o..o", "o.o..." }, "1=5,3=1")

local ROW = "local row, gap = {}, tunable('gap', 10)\nfor i = 1, tunable('count', 3) do row[i] = { x = %s, hp = 5 } end"

case("but by their order when a slider moves them all", ROW:format "i * gap", "row[2].hp = 1", "show(row)",
  "5 set gap=20", "20=5,40=1,60=5")

case("a list that grows keeps what it had", ROW:format "i * gap", "row[2].hp = 1", "show(row)",
  "5 set count=4", "10=5,20=1,30=5,40=5")

case("where there is no telling which is which, play's list stays", ROW:format "i + tunable 'count' * gap",
  "row[2].hp = 1", "show(row)", "5 set count=4", "31=5,32=1,33=5",
  "game.lua:1: play has changed 'row' too, so it stays as it is")

case("unless play has not touched them", ROW:format "i + tunable 'count' * gap" .. " local n = 0", "n = 1",
  "show(row)", "5 set count=4", "41=5,42=5,43=5,44=5")

case("a list that is sorted by a tunable is only put in another order",
  ROW:format "i" .. " table.sort(row, function(a, b) return a.x * gap < b.x * gap end)", "row[1].hp = 1", "show(row)",
  "5 set gap=-1", "3=5,2=5,1=1")

case("what play removed does not come back when the author adds", "\nworld = { pets = {\n{ name = 'cat', hp = 5 },\n"
  .. "{ name = 'dog', hp = 5 } } }", "table.remove(world.pets, 1)", "show(world.pets)",
  { "'dog', hp = 5 }", "'dog', hp = 6 }, { name = 'eel', hp = 5 }" }, "dog=6",
  "game.lua:2: play has changed 'world.pets' too, so it stays as it is")

case("a count that play keeps stays with its list",
  "local stack, n = {}, 0 for i = 1, tunable('size', 3) do n = n + 1 stack[n] = i end", "stack[n], n = nil, n - 1",
  "show(stack), n", "5 set size=4", "1,2 2", "game.lua:1: play has changed 'stack' too, so it stays as it is")

case("and so does a list that runs beside it", "local names, hp = { 'cat', 'dog' }, { 5, 5 }", "hp[1] = 1",
  "show(names), show(hp)", { "{ 'cat'", "{ 'eel', 'cat'", "{ 5,", "{ 5, 5," }, "cat,dog 1,5",
  "game.lua:1: play has changed 'hp' too, so it stays as it is")

case("a member that is kept out of a list is kept out of the tables that index it",
  "local all, cells = {}, {}\n"
    .. "for i = 1, tunable('size', 2) do all[i] = { x = i } cells['c' .. i] = { [all[i]] = true } end",
  "table.remove(all, 1)", "#all, cells.c3", "5 set size=3", "1 nil",
  "game.lua:1: play has changed 'all' too, so it stays as it is")

case("a member that play took out of a set does not turn up in another",
  "local coin, cells = {}, { a = {}, b = {} } cells[tunable('far', false) and 'b' or 'a'][coin] = true",
  "cells.a[coin] = nil", "cells.a[coin], cells.b[coin]", "5 set far=true", "nil nil")

case("a number that play has made into a table is not written over", "local tween = { x = tunable('to', 20) }",
  "tween.x = { by = tween.x }", "tween.x.by", "5 set to=30", "20",
  "game.lua:1: play has changed 'tween' too, so it stays as it is")

local QUEUE = "local queue = { 1, 2, 3, (tunable('last', 4)) }"
local KEPT = "game.lua:1: play has changed 'queue' too, so it stays as it is"

case("a queue that play has shortened gets no hole", QUEUE, "table.remove(queue, 1)", "show(queue), queue[4]",
  "5 set last=9", "2,3,4 nil", KEPT)
case("nor is one that play has turned written over", QUEUE, "table.insert(queue, table.remove(queue, 1))",
  "show(queue)", "5 set last=9", "2,3,4,1", KEPT)
case("a grid takes the author's cells and keeps play's", QUEUE, "queue[2] = 0", "show(queue)", "5 set last=9",
  "1,0,3,9")

case("a set's members keep their values, and one that play removed stays out",
  "local alive, hp = {}, tunable('hp', 5)\n"
    .. "for _, name in ipairs { 'cat', 'dog', 'fox' } do alive[{ name = name }] = hp end"
    .. "\nlocal function all() local list = {}\n"
    .. "for pet, n in pairs(alive) do list[#list + 1] = pet.name .. n end return list end",
  "alive[next(alive)] = nil next(alive).name = 'Rex'", "show(all())", "5 set hp=7", "Rex7,fox7")

-- Plain values.

case("where both changed a value the author wins", "local hero = { hp = tunable('hp', 5), x = 0 }",
  "hero.hp, hero.x = 1, 7", "show { hero }", "5 set hp=9", "7=9")

case("a value that is changed and changed back leaves no trace", ROW:format "i * gap" .. " local hp = gap",
  "row[3].hp, row[1].x, hp = 1, 0, 2", "show(row), hp", "5 set count=1\n5 set count=3\n5 set gap=4\n5 set gap=10",
  "0=5,20=5,30=1 2")

case("what the author deleted is gone", "local hero = { hp = 5, x = 0, hat = {} }", "hero.hp = 1", "hero.hp, hero.hat",
  { ", hat = {}", "" }, "1 nil")

case("an addition to a standard library follows the edit", "function string:shout() return self .. '!' end local n = 0",
  "n = 1", "('a'):shout(), n", { "'!'", "'?'" }, "a? 1")

-- Renames.

case("a local that is renamed keeps its value", "local gems", "gems = { 1, 2 }", "#gems", { "gems", "jewels" }, "2")
case("so does a global", "gems = 0", "gems = 4", "gems", { "gems", "jewels" }, "4")
case("and a field, even of tables that play made", "local hero, made = { gems = 0 }, nil",
  "hero.gems, made = 4, { gems = 2 }", "hero.gems, made.gems", { "gems", "jewels" }, "4 2")
case("and a word that names a mode", "local mode, SPEED = 'idle', { idle = 0, dash = 2 }", "mode = 'dash'",
  "SPEED[mode], mode == 'dash'", { "dash", "sprint" }, "2 true")
case("a variable keeps its value when it becomes a global", "local gems, bag = 0, { n = 0 }", "gems, bag.n = 4, 2",
  "gems, bag.n", { "local gems", "gems" }, "4 2")
case("or a local", "gems, bag = 0, { n = 0 }", "gems, bag.n = 4, 2", "gems, bag.n",
  { "gems, bag = ", "local gems, bag = " }, "4 2")
case("a word that is changed in one place is no rename", "local a, b = {}, {}", "a.up, b['u' .. 'p'] = 1, 2",
  "b['u' .. 'p']", { "a.up", "a.down" }, "2")
case("using another field is no rename", "local hero = { gems = 0, keys = 1 }", "hero.gems = 4", "hero.gems",
  { "return hero.gems", "return hero.keys" }, "1")
case("a variable that takes a deleted one's place does not take its value", "local gems, other = 0, 0",
  "gems = 4", "gems",
  { "gems = 4", "other = 1", "return gems", "return keys + other", "local gems", "local keys" }, "0")

t.case("putting a value back brings no second notice, and the next conflict does", function()
  local function notices(declared, play, ...)
    local script = "local n = tunable('n', 3) local data = %s\n"
      .. "on('tick', function() %s end) function report() return 0 end"
    local lines = {}
    for i, value in ipairs { ... } do lines[i] = ("%d set n=%d"):format(i + 1, value) end
    local _, said = change.run(script:format(declared, play), table.concat(lines, "\n"))
    return select(2, said:gsub("R applies", ""))
  end
  for declared, play in pairs {
    ["{} for i = 1, n do data[i] = { hp = 5 } end"] = "if game.tick == 1 then table.remove(data, 1) end",
    ["{} for i = 1, n do data[i] = i end"] = "if game.tick == 1 then table.insert(data, 1, 0) end",
    ["{ x = n }"] = "data.x = {}",
  } do
    t.equal(notices(declared, play, 6, 3), 1, declared)
    t.equal(notices(declared, play, 1, 1, 6, 3), 2, declared)
    t.equal(notices(declared, play, 6, 3, 7), 2, declared)
  end
end)

t.case("a change before play has touched anything equals a fresh start", function()
  local script = ROW:format "i * gap" .. [=[

    local set = {}
    for i = #row, 1, -1 do set[row[i]] = tostring {} end
    on("tick", function() for item in pairs(set) do if game.tick > 5 then item.hp = random(99) end end end)
    function report() return next(set).hp, select(2, next(set)), tostring {} end
  ]=]
  t.equal({ change.run(script, "5 set count=5") }, { change.run((script:gsub("'count', 3", "'count', 5"))) })
end)

t.case("a slider works beside over half the data that a game may have", function()
  t.write("game.lua", [[
    local size, blocks, text = tunable("size", 1), {}, ("x"):rep(1e6)
    for i = 1, 150 do blocks[i] = { text .. i } end
    on("tick", function() blocks[1].n = game.tick game.score = size end)
  ]])
  t.write("input.txt", "2 set size=2\n3 set size=3")
  t.equal(t.json { "sim", "game.lua", "--ticks", 3, "--input", "input.txt" }.score, 3)
end)
