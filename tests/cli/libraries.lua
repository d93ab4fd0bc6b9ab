-- Libraries in the styles that Lua's game makers use: each loads as it is, and a game that is built
-- on it comes through a slider and an edit.
local change = require "support.change"
local t = require "support"

local LIBRARIES = {}

LIBRARIES["toolbox/init.lua"] = [[
  local toolbox = { runtime = jit and "jit" or type(love) == "table" and "love" or "plain" }
  if registry == nil then registry = {} end
  registry[#registry + 1] = ...
  for name, tool in pairs(require((...) .. ".functions")) do toolbox[name] = tool end
  return setmetatable(toolbox, { __call = function(_, text) return toolbox.formula(text) end })
]]

LIBRARIES["toolbox/functions.lua"] = [[
  local spread, compile = unpack or table.unpack, loadstring or load
  local functions, formulas = {}, setmetatable({}, { __mode = "v" })
  function functions.formula(text)
    formulas[text] = formulas[text] or compile("return function(x) return " .. text .. " end")()
    return formulas[text]
  end
  function functions.bind(f, ...)
    local arguments = { ... }
    return function() return f(spread(arguments)) end
  end
  function functions.once(f)
    local done = false
    return function() if not done then done = true f() end end
  end
  return functions
]]

-- Each class holds a copy of all that it inherits, so a new method is handed down to its subclasses.
LIBRARIES["class.lua"] = [[
  local function hand_down(class, name, method)
    class.methods[name] = method
    for child in pairs(class.children) do
      if child.own[name] == nil then hand_down(child, name, method) end
    end
  end
  return function(name, parent)
    local class = { name = name, own = {}, methods = {}, children = setmetatable({}, { __mode = "k" }) }
    for key, method in pairs(parent and parent.methods or {}) do class.methods[key] = method end
    class.methods.__index = class.methods
    if parent then parent.children[class] = true end
    return setmetatable(class, {
      __index = class.methods,
      __newindex = function(_, key, method) class.own[key] = method hand_down(class, key, method) end,
      __call = function(_, fields) fields.class = class return setmetatable(fields, class.methods) end,
    })
  end
]]

LIBRARIES["tween.lua"] = [[
  local tween, running, Tween = {}, {}, {}
  Tween.__index = Tween
  function Tween:finally(action) self.action = action return self end
  function tween.to(subject, key, goal, ticks)
    running[#running + 1] = setmetatable({ subject = subject, key = key, goal = goal, left = ticks }, Tween)
    return running[#running]
  end
  function tween.update()
    for i = #running, 1, -1 do
      local one = running[i]
      one.subject[one.key] = one.subject[one.key] + (one.goal - one.subject[one.key]) // one.left
      one.left = one.left - 1
      if one.left == 0 and table.remove(running, i).action then one.action() end
    end
  end
  return tween
]]

-- Its timers are the keys of a table, and a script is a coroutine that a timer wakes.
LIBRARIES["clock.lua"] = [[
  local clock, waiting = {}, {}
  function clock.after(ticks, action) waiting[{ action = action }] = ticks end
  function clock.every(ticks, action)
    clock.after(ticks, function() action() clock.every(ticks, action) end)
  end
  function clock.script(steps)
    local resume = coroutine.wrap(steps)
    resume(function(ticks) clock.after(ticks, resume) coroutine.yield() end)
  end
  function clock.update()
    local due = {}
    for timer, left in pairs(waiting) do
      waiting[timer] = left > 1 and left - 1 or nil
      if left == 1 then due[#due + 1] = timer end
    end
    for _, timer in ipairs(due) do timer.action() end
  end
  return clock
]]

-- A private table marks what is a system, filters are compiled, and newcomers wait for the next update.
LIBRARIES["entities.lua"] = [[
  local entities, World, IS_SYSTEM = {}, {}, {}
  function entities.system(part, step)
    local wants = load(("return function(entity) return entity[%q] ~= nil end"):format(part))()
    return { [IS_SYSTEM] = true, wants = wants, step = step, members = {} }
  end
  function entities.world() return setmetatable({ systems = {}, arriving = {} }, { __index = World }) end
  function World:add(thing)
    table.insert(thing[IS_SYSTEM] and self.systems or self.arriving, thing)
    return thing
  end
  function World:update()
    local arrived = self.arriving
    self.arriving = {}
    for _, system in ipairs(self.systems) do
      for _, entity in ipairs(arrived) do
        if system.wants(entity) then table.insert(system.members, entity) end
      end
      for _, entity in ipairs(system.members) do system.step(entity) end
    end
  end
  return entities
]]

LIBRARIES["space.lua"] = [[
  local Space = {}
  Space.__index = Space
  function Space:cell(x)
    local key = x // self.size
    self.cells[key] = self.cells[key] or setmetatable({}, { __mode = "k" })
    return self.cells[key]
  end
  function Space:remove(item)
    if self.places[item] then self:cell(self.places[item])[item], self.places[item] = nil, nil end
  end
  function Space:put(item, x)
    self:remove(item)
    self:cell(x)[item], self.places[item] = true, x
    return item
  end
  function Space:near(x)
    local found = {}
    for item in pairs(self:cell(x)) do found[#found + 1] = item.name .. item.worth end
    table.sort(found)
    return "[" .. table.concat(found, ",") .. "]"
  end
  return function(size) return setmetatable({ size = size, cells = {}, places = {} }, Space) end
]]

--- A game, what it reports if left alone, and then for each change its name, itself and the report.
local function game_on(library, script, untouched, changes)
  local function case(name, check)
    t.case(library .. ": " .. name, function()
      for path, text in pairs(LIBRARIES) do t.write(path, text) end
      check()
    end)
  end
  case("it loads, and a reload at any tick changes nothing", function()
    local report, notices, hash = change.run(script)
    t.equal({ report, notices }, { untouched, "" })
    for tick = 1, 8 do t.equal({ change.run(script, tick .. " reload") }, { report, "", hash }) end
  end)
  case("nor does a slider that goes there and back", function()
    t.equal({ change.run(script, "5 set amount=7\n5 set amount=1") }, { change.run(script) })
  end)
  for _, row in ipairs(changes) do
    case(row[1], function()
      local report, notices = change.run(script, row[2])
      t.equal({ report, notices }, { row[3], "" })
    end)
  end
end

local SLIDER = "5 set amount=10"

game_on("a toolbox", [[
  local toolbox, amount = require "toolbox", tunable("amount", 1)
  local total, greetings, pay = 0, 0, nil
  local greet = toolbox.once(function() greetings = greetings + 1 end)
  on("tick", function()
    pay = pay or toolbox.bind(function(coins) total = total + toolbox "x * 2"(coins) * amount end, 1)
    greet() pay()
  end)
  function report() return toolbox.runtime, table.concat(registry), greetings, total end
]], "plain toolbox 1 16", {
  { "a bound function sees the slider", SLIDER, "plain toolbox 1 88" },
  { "and an edited formula", { "x * 2", "x * 3" }, "plain toolbox 1 20" },
  { "what ran once does not run again when edited", { "greetings + 1", "greetings + 5" }, "plain toolbox 1 16" },
})

game_on("classes", [[
  local class, amount = require "class", tunable("amount", 1)
  local Animal = class "Animal"
  local Dog = class("Dog", Animal)
  local Bat = class("Bat", Animal)
  function Animal:walk() self.x = self.x + amount end
  function Animal:speak() return "hush" end
  function Dog:speak() return "woof" end
  local dog, bat = Dog { x = 0 }, nil
  on("tick", function() bat = bat or Bat { x = 100 } dog:walk() bat:walk() end)
  function report() return dog:speak(), dog.x, bat:speak(), bat.x, bat.class == Bat end
]], "woof 8 hush 108 true", {
  { "inherited methods see the slider", SLIDER, "woof 44 hush 144 true" },
  { "an edited method is handed down", { "hush", "eek" }, "woof 8 eek 108 true" },
  { "a deleted method uncovers the parent's", { 'function Dog:speak() return "woof" end', "" },
    "hush 8 hush 108 true" },
  { "a class that is written in above takes no instances",
    { "local Dog", 'local Cat = class("Cat", Animal) function Cat:speak() return "mew" end local Dog' },
    "woof 8 hush 108 true" },
  { "a renamed class keeps its instances", { "Bat", "Owl" }, "woof 8 hush 108 true" },
})

game_on("tweens", [[
  local tween, amount = require "tween", tunable("amount", 1)
  local door, coin, score = { y = 0 }, { y = 0 }, 0
  tween.to(door, "y", 100, 10)
  on("tick", function()
    if game.tick == 2 then tween.to(coin, "y", 50, 5):finally(function() score = score + amount end) end
    tween.update()
  end)
  function report() return door.y, coin.y, score end
]], "80 50 1", {
  { "they go on, and a callback sees the slider", SLIDER, "80 50 10" },
  { "a waiting callback takes its new code", { "score + amount", "score - amount" }, "80 50 -1" },
  { "one that began with the game turns to its new goal", { "100", "160" }, "120 50 1" },
})

game_on("timers", [[
  local clock, amount = require "clock", tunable("amount", 1)
  local beats, story = 0, ""
  local function say(word) story = story .. word end
  clock.every(2, function() beats = beats + amount end)
  clock.after(1, function()
    clock.script(function(wait) say "a" wait(2) say "b" wait(3) say(amount) end)
  end)
  on("tick", clock.update)
  function report() return beats, story end
]], "4 ab1", {
  { "a beat and a script see the slider", SLIDER, "22 ab10" },
  { "a waiting script calls the new functions", { "story .. word", "story .. '-' .. word" }, "4 ab-1" },
  { "an edited beat keeps time", { "beats + amount", "beats + 100" }, "202 ab1" },
})

game_on("entities", [[
  local entities, amount = require "entities", tunable("amount", 1)
  local world = entities.world()
  world:add(entities.system("x", function(entity) entity.x = entity.x + entity.speed end))
  world:add(entities.system("hp", function(entity) entity.hp = entity.hp - 1 end))
  local hero, shot = world:add { x = 0, speed = amount, hp = 50 }, nil
  on("tick", function()
    if game.tick == 3 then shot = world:add { x = 0, speed = 2 } end
    world:update()
  end)
  function report() return hero.x, hero.hp, shot.x, #world.systems[1].members end
]], "8 42 12 2", {
  { "the slider reaches an entity, which is not added twice", SLIDER, "44 42 12 2" },
  { "an edited system keeps its members", { "hp - 1", "hp - 5" }, "8 26 12 2" },
  { "a renamed field keeps its values", { "speed", "pace" }, "8 42 12 2" },
})

game_on("a spatial hash", [[
  local space, amount = require "space"(10), tunable("amount", 1)
  local hero = space:put({ name = "hero", worth = 0 }, 0)
  local coin = space:put({ name = "coin", worth = amount }, 15)
  space:put({ name = "gem", worth = amount * 2 }, 35)
  on("tick", function()
    space:put(hero, game.tick * 4)
    if game.tick == 3 then space:remove(coin) hero.worth = coin.worth end
  end)
  function report() return space:near(0), space:near(15), space:near(35), space:near(55) end
]], "[] [] [gem2,hero1] []", {
  { "the slider reaches an item, and brings back none", SLIDER, "[] [] [gem20,hero1] []" },
  { "an item that play left alone can be moved", { "2 }, 35", "2 }, 55" }, "[] [] [hero1] [gem2]" },
})

t.case("a library that is saved in mid-play gives its new code to what is already running", function()
  t.write("tween.lua", LIBRARIES["tween.lua"])
  t.write("game.lua", [[
    local tween, door = require "tween", { y = 0 }
    local ticks, told = 0, false
    tween.to(door, "y", 0, 1000000)
    on("tick", function()
      ticks = ticks + 1
      tween.update()
      if ticks == 1 then print "playing" end
      if door.left and not told then told = true print("left and played", door.left + ticks) end
    end)
  ]])
  local job = t.start { t.executable, "game.lua", env = { SDL_VIDEODRIVER = "dummy" } }
  t.wait_for("play", function() return job:stderr():find "playing" end)
  t.edit("tween.lua", "one.left - 1", "one.left - 1 one.subject.left = one.left")
  t.equal(t.wait_for("the edit", function() return job:stderr():match "left and played\t(%d+)\n" end), "1000000")
  t.equal(select(2, job:stderr():gsub("playing", "")), 1)
end)
