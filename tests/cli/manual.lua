-- The reference in docs/commands.md is what --help says. `UPDATE=1 tests/run tests/cli/manual.lua` rewrites it.
local t = require "support"

local MANUAL = t.root .. "/docs/commands.md"

local function commands()
  local names = {}
  for name in t.ok { "--help" }.stdout:gmatch "\n  (%l+)" do names[#names + 1] = name end
  return names
end

--- A command's usage, its summary, and a table row for each option.
local function read_help(name)
  local usage, summary, options = t.matches(t.ok { name, "--help" }.stdout, "^Usage: (.-)\n  (.-)\n\nOptions:(.*)")
  local rows = {}
  for term, meaning in options:gmatch "\n  (%-.-)  +([^\n]*)" do
    if not term:find "%-%-help$" then rows[#rows + 1] = ("| `%s` | %s |\n"):format(term, meaning:gsub("|", "\\|")) end
  end
  return { name = name, usage = usage, summary = summary:gsub("^%l", string.upper), rows = rows }
end

local function listing(rows)
  return #rows > 0 and "\n| option | meaning |\n| --- | --- |\n" .. table.concat(rows) or ""
end

--- The rows that three or more commands have, as both a list and a set.
local function common_rows(helps)
  local common, uses = {}, {}
  for _, help in ipairs(helps) do
    for _, row in ipairs(help.rows) do
      uses[row] = (uses[row] or 0) + 1
      if uses[row] == 3 then common[#common + 1], common[row] = row, true end
    end
  end
  table.sort(common)
  return common
end

local function section(help, common)
  local own, others = {}, {}
  for _, row in ipairs(help.rows) do
    if common[row] then others[#others + 1] = "`" .. row:match "%-%-[%l%-]+" .. "`" else own[#own + 1] = row end
  end
  local also = #others > 0 and "\nCommon options: " .. table.concat(others, ", ") .. ".\n" or ""
  return ("\n### %s\n\n`%s`\n\n%s.\n%s%s"):format(help.name, help.usage, help.summary, listing(own), also)
end

t.case("the manual has every command and option", function()
  local helps = {}
  for index, name in ipairs(commands()) do helps[index] = read_help(name) end
  t.between(#helps, 4, math.huge)
  local common = common_rows(helps)
  local sections = { "\n### Common options\n\nEach command below lists those that it takes.\n" .. listing(common) }
  for _, help in ipairs(helps) do sections[#sections + 1] = section(help, common) end
  local expected = t.matches(t.read(MANUAL), "^(.-\n## Reference\n)") .. table.concat(sections)
  if os.getenv "UPDATE" then t.write(MANUAL, expected) end
  t.truthy(t.read(MANUAL) == expected, "out of date: run UPDATE=1 tests/run tests/cli/manual.lua")
end)

t.case("help fits a terminal of 100 columns", function()
  for _, name in ipairs(commands()) do
    for line in (t.ok { name, "--help" }.stdout .. t.ok { "--help" }.stdout):gmatch "[^\n]+" do
      t.between(utf8.len(line), 1, 100, line)
    end
  end
end)
