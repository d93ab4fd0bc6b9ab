-- Prints docs/api.md. From the top of the tree: lua5.4 docs/source/api.lua > docs/api.md
local sections = dofile "docs/source/annotations.lua" "."

local blocks = {}

local function add(text)
  blocks[#blocks + 1] = text:match "^%s*(%S.-)%s*$"
end

local function row(...)
  local cells = { ... }
  for index, cell in ipairs(cells) do cells[index] = cell:gsub("|", "\\|") end
  return "| " .. table.concat(cells, " | ") .. " |"
end

local function code(text)
  return "`" .. text .. "`"
end

local function add_table(heading, members)
  local rows = { row(heading, "type", "meaning"), row("---", "---", "---") }
  for _, member in ipairs(members) do rows[#rows + 1] = row(code(member.name), code(member.type), member.text) end
  if #members > 0 then add(table.concat(rows, "\n")) end
end

local function filter(members, wanted)
  local kept = {}
  for _, member in ipairs(members) do kept[#kept + 1] = wanted(member) and member or nil end
  return kept
end

local function signature(entry)
  local parameters, results = {}, {}
  for i, it in ipairs(entry.members) do parameters[i] = it.name .. (it.optional and "?: " or ": ") .. it.type end
  for index, it in ipairs(entry.results) do results[index] = (it.name == "" and "" or it.name .. ": ") .. it.type end
  local arrow = #results > 0 and " -> " or ""
  return ("%s(%s)%s%s"):format(entry.call, table.concat(parameters, ", "), arrow, table.concat(results, ", "))
end

local function add_signatures(entry)
  local lines = { entry.call and signature(entry) }
  for _, overload in ipairs(entry.overloads) do lines[#lines + 1] = (entry.call or entry.global) .. overload end
  if #lines > 0 then add("```\n" .. table.concat(lines, "\n") .. "\n```") end
end

local function add_notes(entry)
  local notes = {}
  for _, members in ipairs { entry.members, entry.results } do
    for _, it in ipairs(members) do
      if it.text ~= "" then notes[#notes + 1] = ("- `%s`: %s"):format(it.name, it.text) end
    end
  end
  add(table.concat(notes, "\n"))
end

local function add_entry(entry)
  local callable = entry.call or entry.class and entry.global
  if not (callable or entry.class or entry.alias) then return end
  add("### " .. (callable and code(callable) or entry.class or entry.alias))
  add_signatures(entry)
  add(entry.text)
  if entry.call then return add_notes(entry) end
  if entry.class and entry.parent ~= "" then add(("It has the fields of %s, and these."):format(entry.parent)) end
  add_table("field", filter(entry.members, function(member) return not member.name:find "^%[" end))
end

local function index_row(section)
  local names, anchor = {}, section.title:lower():gsub("[^%w %-]", ""):gsub(" ", "-")
  for _, entry in ipairs(section.entries) do
    local global = entry.global or entry.call and entry.call:match "^[%w_]+$"
    names[#names + 1] = global and code(global)
  end
  if #names == 0 then names = { code(section.entries[#section.entries].call) } end
  return row(("[%s](#%s)"):format(section.title, anchor), table.concat(names, " "))
end

add "# The script API"
add "<!-- Made from scripts/meta/ by `lua5.4 docs/source/api.lua > docs/api.md`. Edit those files, not this one. -->"
add("Every name that a game can use. A `?` marks what may be left out. For a tutorial, see\n" ..
  "[Your first game](first-game.md) or [Making a mod](modders.md).")
add("An argument or option that would do nothing is an error. You can spell `color`, `centre`, `behaviour` and\n" ..
  "`pixels_per_metre` as `colour`, `center`, `behavior` and `pixels_per_meter`.")
local index = { row("topic", "names"), row("---", "---") }
for _, section in ipairs(sections) do index[#index + 1] = index_row(section) end
add(table.concat(index, "\n"))
for _, section in ipairs(sections) do
  add("## " .. section.title)
  add(section.text)
  for _, entry in ipairs(section.entries) do add_entry(entry) end
end
print(table.concat(blocks, "\n\n"))
