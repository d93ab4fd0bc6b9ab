-- The annotations in scripts/meta/, docs/api.md and the bindings must say the same.
local t = require "support"

local sections = dofile(t.root .. "/docs/source/annotations.lua")(t.root)

local function each_entry(visit)
  for _, section in ipairs(sections) do
    for _, entry in ipairs(section.entries) do visit(entry) end
  end
end

local function lines_printed_by(script)
  local lines = {}
  local result = t.ok { "sim", t.write("probe.lua", script), "--ticks", 1 }
  for line in result.stderr:gmatch "[^\n]+" do lines[line] = true end
  return lines
end

local function fields_of(class)
  local names = {}
  each_entry(function(entry)
    for _, field in ipairs(entry.class == class and entry.members or {}) do
      names[#names + 1] = field.name:match "^[%w_]+"
    end
    names[#names + 1] = entry.call and entry.call:match("^" .. class .. ":(.*)")
  end)
  t.truthy(#names > 0, class)
  return names
end

-- With every row of a table of fields as FIELD(name), whichever macro it uses.
local function engine_source()
  local gather = "find engine/sim engine/script -name '*.c' | xargs cat"
  local source = t.run { "sh", "-c", gather, cwd = t.root, status = 0 }.stdout
  source = source:gsub("FIELD%(%u%w*, member", ""):gsub("FIELD%(%u%w*, ([%w_]+)", "FIELD(%1)")
  return (source:gsub("\n    %u+%((%l[%w_]*)%),", "FIELD(%1)"))
end

t.case("the reference is what the annotations generate", function()
  local fresh = t.run { "lua5.4", "docs/source/api.lua", cwd = t.root, status = 0 }.stdout
  t.truthy(fresh == t.read(t.root .. "/docs/api.md"), "run: lua5.4 docs/source/api.lua > docs/api.md")
end)

t.case("the annotated names are exactly the bound ones", function()
  local bound = lines_printed_by [[
    game {}
    for name, value in pairs(_G) do
      print(name)
      for member in pairs(type(value) == "table" and name ~= "_G" and value or {}) do print(name .. "." .. member) end
    end
  ]]
  local standard = t.run { "lua5.4", "-e", "for name in pairs(_G) do print(name) end", status = 0 }.stdout
  for name in pairs(bound) do
    local is_luas = ("\n" .. standard):find("\n" .. name:match "[^.]+" .. "\n", 1, true)
    if is_luas and name ~= "require" then bound[name] = nil end
  end
  local annotated = {}
  each_entry(function(entry)
    local name = entry.global or entry.call
    if name and not name:find ":" then annotated[name] = true end
  end)
  t.equal(annotated, bound, "annotated, against bound: ")
end)

t.case("every annotated field of a handle can be read", function()
  local handles = { Game = "game", Pipes = "pipes", PipeOptions = "pipes", Pipe = "pipes[1]", Body = "body 'bird'" }
  for class, handle in pairs(handles) do
    local reads = {}
    for index, field in ipairs(fields_of(class)) do reads[index] = ("local _ = (%s).%s"):format(handle, field) end
    lines_printed_by(('extends "flappy"\non("tick", function()\n%s\nend)'):format(table.concat(reads, "\n")))
  end
end)

t.case("every field in the engine's tables is annotated", function()
  local annotated, missing, count = {}, {}, 0
  each_entry(function(entry)
    for _, member in ipairs(entry.members) do
      annotated[member.name] = true
      for name in member.type:gmatch "([%w_]+)%??:" do annotated[name] = true end
    end
  end)
  for name in engine_source():gmatch "FIELD%((%l[%w_]*)%)" do
    count = count + 1
    missing[#missing + 1] = not annotated[name] and name or nil
  end
  t.equal(table.concat(missing, " "), "", "fields that scripts/meta/ lacks")
  t.truthy(count > 50, "the search still finds the tables")
end)

t.case("every annotated field is one that the engine names", function()
  local source, unbound = engine_source(), {}
  each_entry(function(entry)
    for _, field in ipairs(entry.class and entry.members or {}) do
      local name = field.name:match "^[%w_]+"
      local named = not name or source:find('"' .. name .. '"') or source:find("%u%(" .. name .. "%)")
      unbound[#unbound + 1] = not named and entry.class .. "." .. name or nil
    end
  end)
  t.equal(table.concat(unbound, " "), "", "fields that are not bound")
end)
