-- Writes games that call the API with wrong and extreme arguments. Most arguments have the type that scripts/meta/
-- gives them, so that calls get past their first check, and the rest are junk. It draws on math.random.
local files = require "support.files"

local abuse = {}

local PLAIN = { "0", "1", "2", "3", "0.5", "20", "100", "300", "-1" }
local EXTREME = {
  "-0.0", "1e-320", "1e-9", "255", "256", "65536", "1e6", "1e9", "2^31", "-2^31", "2^32", "1e12", "-1e12", "1e12 + 1",
  "2^53", "2^63", "1e308", "1/0", "-1/0", "0/0", "math.maxinteger", "math.mininteger",
}
local NAMES = { '"hero"', '"coin"', '"one"', '"two"', '"jump"', '"ping"', '"sky"', '"sparks"', '"size"', '"new"' }
local STRINGS = {
  '""', '"*"', '"tick"', '"draw"', '"space"', '"#f80"', '"bird.png"', '"flap.wav"', '"flappy"', '"@level"', '"%s%n"',
  '"a\\0b"', '"\\xff\\xfe"', '"小鳥 🐦"', '"a\\nb"', '("x"):rep(127)', '("x"):rep(128)', '("é"):rep(3000)', '"../x"',
  '"3"',
}
local EVENTS = { '"ping"', '"jump"', '"two"' }
local BY_HINT = {
  color = { '"#f80"', '"#10203040"' }, background = { '"#fff"' }, outline = { '"#000"' },
  image = { '"bird.png"', '"pipe.png"' }, sprite = { '"bird.png"', '"pipe.png"' },
  rows = { '"#.#\\n@.."' }, after = EVENTS, every = EVENTS, event = EVENTS, on = EVENTS, go = { '"one"', '"two"' },
  sound = { '"flap.wav"' }, music = { '"flap.wav"' }, require = { '"helper"' }, read = { '"notes.txt"' },
}
local HANDLES = {
  Body = { "hero", "hero", "coin", "spawn(coin)", "crate", "crate", "ledge", "pick()", "pick()" },
  Game = { "game" }, Map = { "level" }, Pipe = { "pipes[1]" }, Pipes = { "pipes" }, State = { "one" },
}
local OWNERS = { "Body", "Body", "Body", "Body", "Game", "Map", "Pipe", "Pipe", "Pipes", "State" }
local FEW_KEYS = { "size", "one", "#", "@", "enter" }
local FUNCTIONS = {
  "function() end", "function() return false end", "function(...) return ... end", 'function() error { } end',
  'function() go "two" end', "function() reset() end", 'function() event "ping" end', "print", "coroutine.yield",
  "function() return { gap = 0, speed = 1e9, spacing = 1e-9 } end", "function(thing) keep(thing) end",
}
local JUNK = {
  "nil", "true", "false", "{}", "{ {} }", "{ [true] = 1 }", "{ [2^53] = 1 }", "looped()", "_G", "pipes",
  "coroutine.create(print)", "setmetatable({}, { __index = function() reset() end, __len = function() return 9 end })",
}

local PRELUDE = [[
game { assets = "flappy" }
tunable("size", 20)
action("jump", { "space" })
local hero = body("hero", { x = 100, y = 300, size = 20, player = true, sprite = "bird.png", gravity = 3, vx = 2 })
local coin = kind("coin", { size = 10 })
local crate = body("crate", { x = 150, y = 50, rigid = "moving", gravity = 1 })
local ledge = body("ledge", { x = 150, y = 90, size = { 200, 10 }, solid = true, rigid = "fixed" })
local level = map("level", { y = 330, rows = "##..##\n.####.", legend = { ["#"] = {} } })
pipes { curve = function() return { gap = 100, speed = 40, spacing = 200 } end }
layer("sky", { image = "far.png" })
burst("sparks", {})
event "ping"
local one = state("one", { round = true, ping = function() end })
state("two", { jump = "one" })
local kept = {}
local function keep(...) if type(...) == "userdata" then kept[#kept + 1] = ... end end
local function pick() return kept[#kept] or hero end
local function looped() local t = {} t.t, t[1] = t, t return t end
local function try(name, call)
  local ok, result = pcall(call)
  print(ok and "accepted" or "refused", name)
  keep(result)
end
]]

local function any(list) return list[math.random(#list)] end
local function chance(share) return math.random() < share end

-- The annotations.

local signatures, classes, aliases = {}, {}, {}

--- The type that `text` starts with, which ends at a space outside any brackets.
local function leading_type(text)
  local function mask(part) return ("_"):rep(#part) end
  return text:sub(1, #text:gsub("%b()", mask):gsub("%b{}", mask):gsub("%b<>", mask):gsub(": ", mask):match "%S*")
end

local function read_annotations(text)
  local class, parameters, overloads = nil, {}, {}
  for line in text:gmatch "[^\n]+" do
    local tag, name, rest = line:match "^%-%-%-@(%a+) ([%w_.]+)%??(.*)"
    local declared = line:match "^function ([%w_.:]+)%(" or #overloads > 0 and line:match "^([%w_]+) = {}"
    if tag == "class" then
      class = { name = name, parent = rest:match "^: ([%w_]+)" }
      classes[name] = class
    elseif tag == "field" or tag == "param" then
      table.insert(tag == "field" and class or parameters, { name = name, type = leading_type(rest:sub(2)) })
    elseif tag == "alias" then
      aliases[name] = leading_type(rest:sub(2))
    elseif tag == "overload" then
      local overload = {}
      for key, kind in rest:match "%b()":gmatch "([%w_]+)%??: ([^,)]+)" do
        overload[#overload + 1] = { name = key, type = kind }
      end
      overloads[#overloads + 1] = overload
    elseif declared then
      signatures[declared] = { parameters, table.unpack(overloads) }
      parameters, overloads = {}, {}
    end
  end
end

for _, name in ipairs(files.list(files.root .. "/scripts/meta")) do
  read_annotations(files.read(files.root .. "/scripts/meta/" .. name))
end

local all_fields = {}
for _, class in pairs(classes) do
  local parent = classes[class.parent]
  for _, field in ipairs(parent or {}) do class[#class + 1] = field end
end
for _, class in pairs(classes) do table.move(class, 1, #class, #all_fields + 1, all_fields) end
table.sort(all_fields, function(a, b) return a.name .. a.type < b.name .. b.type end)

-- Values, as Lua source.

local value

local function junk() return any(any { JUNK, STRINGS, EXTREME, HANDLES[any(OWNERS)], FUNCTIONS, NAMES }) end

local function list_of(count, item)
  local items = {}
  for index = 1, count do items[index] = item(index) end
  return table.concat(items, ", ")
end

local function fields_of(class, depth)
  return "{ " .. list_of(#class > 0 and math.random(0, 4) or 0, function()
    local field = any(class)
    return ("[%q] = %s"):format(field.name, value(field.type, field.name, depth + 1))
  end) .. " }"
end

function value(kind, hint, depth)
  if chance(0.08) or depth > 3 then return junk() end
  local entries = kind:match "^table<string, (.*)>$"
  if entries then
    local function entry() return ("[%q] = %s"):format(any(FEW_KEYS), value(entries, hint, depth + 1)) end
    return "{ " .. list_of(math.random(2), entry) .. " }"
  end
  local choices = {}
  for choice in (aliases[kind] or kind):gsub("%b()", ""):gmatch "[^|?]+" do choices[#choices + 1] = choice end
  kind = #choices > 0 and any(choices) or "any"
  if kind:find '^"' or kind == "false" or kind == "true" then return kind end
  if kind:find "%[%]$" then
    local function item() return value(kind:sub(1, -3), hint, depth + 1) end
    return "{ " .. list_of(any { 0, 1, 2, 2, 4, 6 }, item) .. " }"
  end
  if kind == "number" or kind == "integer" then return any(chance(0.6) and PLAIN or EXTREME) end
  if kind == "boolean" then return any { "true", "false" } end
  if kind == "string" then return any(chance(0.8) and (BY_HINT[hint:match "%a+$"] or NAMES) or STRINGS) end
  if kind:find "^fun" then return any(FUNCTIONS) end
  if aliases[kind] then return value(kind, hint, depth + 1) end
  if not classes[kind] then return chance(0.5) and junk() or fields_of(all_fields, depth) end
  return HANDLES[kind] and kind ~= "State" and any(HANDLES[kind]) or fields_of(classes[kind], depth)
end

-- Statements.

local function call(name)
  local parameters = signatures[name] and any(signatures[name]) or { { name = "value", type = "any" } }
  local count = chance(0.8) and #parameters or math.random(0, #parameters + 2)
  local callee = name:gsub("^(%a+):", function(class) return "(" .. any(HANDLES[class]) .. "):" end)
  return ("return %s(%s)"):format(callee, list_of(count, function(index)
    local parameter = parameters[index]
    if not parameter then return junk() end
    local hint = parameter.name == "name" and name:match "%a+$" or parameter.name
    return value(parameter.type, hint, 1)
  end))
end

local function assignment()
  local owner = any(OWNERS)
  local field = any(classes[owner])
  local key = chance(0.9) and ("%q"):format(field.name) or junk()
  local text = "local it = %s; it[%s] = %s; return it[%s]"
  return text:format(any(HANDLES[owner]), key, value(field.type, field.name, 1), key)
end

local function statements(count, functions)
  local lines = {}
  for index = 1, count do
    local name = chance(0.65) and any(functions)
    lines[index] = ("  try(%q, function() %s end)\n"):format(name or "=", name and call(name) or assignment())
  end
  return table.concat(lines)
end

--- The functions that the annotations declare, sorted.
function abuse.declared()
  local names = {}
  for name in pairs(signatures) do names[#names + 1] = name end
  table.sort(names)
  return names
end

--- A game that tries `functions` while it loads, in each of `ticks` ticks, in handlers and while it draws. It prints
--- "accepted" or "refused" and the name after each call.
function abuse.game(functions, ticks)
  local parts = { PRELUDE, statements(24, functions) }
  for tick = 1, ticks do
    local handler = 'on("tick", function() if game.tick == %d then\n%send end)\n'
    parts[#parts + 1] = handler:format(tick, statements(12, functions))
  end
  for _, event in ipairs { "enter", "exit", "hit", "pass", "jump" } do
    parts[#parts + 1] = ('on("%s", function()\n%send)\n'):format(event, statements(1, functions))
  end
  parts[#parts + 1] = ('on("draw", function()\n%send)\n'):format(statements(80, functions))
  return table.concat(parts)
end

return abuse
