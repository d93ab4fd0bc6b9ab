-- The reference in docs/commands.md is what --help says. `UPDATE=1 tests/run tests/cli/manual.lua` rewrites it.
local t = require "support"

local MANUAL = t.root .. "/docs/commands.md"

local function commands()
  local names = {}
  for name in t.ok { "--help" }.stdout:gmatch "\n  (%l+)" do names[#names + 1] = name end
  return names
end

local function section(name)
  local usage, summary, options = t.matches(t.ok { name, "--help" }.stdout, "^Usage: (.-)\n  (.-)\n\nOptions:(.*)")
  local rows = {}
  for term, meaning in options:gmatch "\n  (%-.-)  +([^\n]*)" do
    if not term:find "%-%-help$" then rows[#rows + 1] = ("| `%s` | %s |\n"):format(term, meaning:gsub("|", "\\|")) end
  end
  local listing = #rows > 0 and "\n| option | meaning |\n| --- | --- |\n" .. table.concat(rows) or ""
  return ("\n### %s\n\n`%s`\n\n%s.\n%s"):format(name, usage, summary:gsub("^%l", string.upper), listing)
end

t.case("the manual has every command and option", function()
  local sections = {}
  for index, name in ipairs(commands()) do sections[index] = section(name) end
  t.between(#sections, 4, math.huge)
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
