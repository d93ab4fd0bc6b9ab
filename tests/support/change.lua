--- Runs a script through a change in mid-play. The script's `report()` says how things stand.
local t = require "support"

local change = {}

local function edited(text, edits)
  for i = 1, #edits, 2 do
    local from, to = text:find(edits[i], 1, true)
    t.truthy(from, edits[i])
    while from do
      text = text:sub(1, from - 1) .. edits[i + 1] .. text:sub(to + 1)
      from, to = text:find(edits[i], from + #edits[i + 1], true)
    end
  end
  return text
end

--- `how` is a list of texts and what replaces each, or a line of an input file. The change comes
--- before tick 5 of 8. With `again`, the script as it then stands is reloaded before tick 7.
--- Gives what report() returned, whatever else was said, and the hash.
function change.run(script, how, again)
  local ending = "\non('tick', function() if game.tick == 8 then print('=', report()) end end)"
  t.write("game.lua", script .. ending)
  if type(how) == "table" then t.write("edited.lua", edited(script, how) .. ending) end
  local input = type(how) == "table" and "5 reload edited.lua" or how or ""
  t.write("input.txt", again and input .. "\n7 reload " .. (input:match ".*reload (%S+)" or "") or input)
  local summary, result = t.json { "sim", "game.lua", "--ticks", 8, "--input", "input.txt" }
  local notices, report = result.stderr:match "^(.-)=\t([^\n]*)\n$"
  return t.truthy(report, result.stderr) and report:gsub("\t", " "), notices, summary.hash
end

--- A case in which the change gives `expected`, with that notice or none, and in which reloading
--- the script as it is changes nothing, before the change or after it.
function change.case(name, script, how, expected, notice)
  t.case(name, function()
    local report, notices, hash = change.run(script, how)
    t.equal(report, expected)
    t.equal(notices, notice and notice .. "; R applies the edit\n" or "")
    t.equal({ change.run(script, "3 reload\n5 reload") }, { change.run(script) })
    t.equal({ change.run(script, how, true) }, { report, notices, hash })
  end)
end

return change
