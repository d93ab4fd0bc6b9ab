-- Reads the LuaLS annotations in scripts/meta/. Each file gives a section with a title, text and entries. An entry is a
-- function, a class or an alias, with its `text`; its `members` are its parameters or fields.
local lfs = require "lfs"

local FIRST = { "game", "tunable", "state", "timer", "body", "pipes", "map", "scenery", "draw" }

--- Splits "fun(a: b): c|d The rest" after the type. A space inside brackets, or after a colon, does not end one.
local function split_type(text)
  local at = 1
  while true do
    at = text:match("^%b()()", at) or text:match("^%b<>()", at) or text:match("^%b{}()", at)
      or text:match('^%b""()', at) or text:match("^: ()", at) or at + 1
    if at > #text or text:sub(at, at) == " " then return text:sub(1, at - 1), text:sub(at + 1) end
  end
end

local function member(text)
  local name, rest = text:match "^(%S+) (.*)"
  local kind, meaning = split_type(rest)
  return { name = name:gsub("%?$", ""), optional = name:find "%?$" ~= nil, type = kind, text = meaning }
end

local TAGS = {}

function TAGS.param(entry, text) table.insert(entry.members, member(text)) end
function TAGS.overload(entry, text) table.insert(entry.overloads, text:match "^fun(.*)") end

TAGS.field = TAGS.param

TAGS["return"] = function(entry, text)
  local kind, rest = split_type(text)
  local name, meaning = rest:match "^(%S*) ?(.*)"
  table.insert(entry.results, { name = name, type = kind, text = meaning })
end

function TAGS.class(entry, text)
  entry.class, entry.parent = text:match "^([%w_.]+):? ?(.*)"
end

function TAGS.alias(entry, text)
  local alias = member(text)
  entry.alias, entry.text = alias.name, ("`%s`. %s"):format(alias.type, alias.text)
end

local function read_entry(block)
  local entry = { text = "", members = {}, results = {}, overloads = {} }
  for line in block:gmatch "[^\n]+" do
    local tag, rest = line:match "^%-%-%-@(%w+) ?(.*)"
    if TAGS[tag] then
      TAGS[tag](entry, rest)
    elseif not tag and line:find "^%-%-%-" then
      entry.text = entry.text .. line:sub(4) .. "\n"
    elseif not tag then
      entry.call, entry.global = line:match "^function ([%w_.:]+)%(", line:match "^([%w_]+) ="
    end
  end
  return entry
end

local function read_section(path)
  local file <close> = assert(io.open(path))
  local head, body = (file:read "a" .. "\n"):match "^%-%-%-@meta\n(.-\n)\n(.*)"
  local title, text = assert(head, path .. " must start with ---@meta"):gsub("%-%-%- ?", ""):match "^# (.-)\n(.*)"
  local section = { title = assert(title, path .. " needs a `--- # Title`"), text = text, entries = {} }
  for block in body:gmatch "(.-\n)\n" do table.insert(section.entries, read_entry(block)) end
  return section
end

return function(root)
  local rank, names, sections = {}, {}, {}
  for index, name in ipairs(FIRST) do rank[name] = ("%02d"):format(index) end
  for name in lfs.dir(root .. "/scripts/meta") do names[#names + 1] = name:match "(.*)%.lua$" end
  table.sort(names, function(a, b) return (rank[a] or a) < (rank[b] or b) end)
  for index, name in ipairs(names) do sections[index] = read_section(("%s/scripts/meta/%s.lua"):format(root, name)) end
  return sections
end
