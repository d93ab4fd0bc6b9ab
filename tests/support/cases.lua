-- Named cases. Each runs in an empty folder of its own, and is cleaned up after however it ends.
local lfs = require "lfs"

local cases = { scratch = lfs.currentdir() }
local declared, deferred = {}, {}

function cases.add(name, body)
  declared[#declared + 1] = { name = name, body = body }
end

--- Calls `action` when the current case ends; the last deferred goes first.
function cases.defer(action)
  deferred[#deferred + 1] = action
end

--- Puts before a failure the lines of the test that led to it, innermost first.
local function locate(message)
  local places = {}
  for level = 2, math.huge do
    local frame = debug.getinfo(level, "Sl")
    if not frame then break end
    local file = frame.source:match "^@.*/(tests/.*)"
    if file and not file:find "^tests/support/" then places[#places + 1] = file .. ":" .. frame.currentline end
  end
  return table.concat(places, ", from ") .. ": " .. tostring(message)
end

local function run_case(case, folder)
  assert(lfs.mkdir(folder) and lfs.chdir(folder))
  local ok, failure = xpcall(case.body, locate)
  while #deferred > 0 do
    local cleaned, problem = xpcall(table.remove(deferred), locate)
    if ok then ok, failure = cleaned, problem end
  end
  print((ok and "ok    " or "FAIL  ") .. case.name)
  if not ok then print(("      %s\n      in %s"):format(failure:gsub("\n", "\n      "), folder)) end
  io.stdout:flush()
  return ok
end

--- True if at least one case ran and none failed. `skipped` maps the names of cases to reasons.
function cases.run(words, skipped)
  local passed, failed = 0, 0
  for number, case in ipairs(declared) do
    if skipped[case.name] then
      print(("skip  %s (%s)"):format(case.name, skipped[case.name]))
    elseif case.name:find(words, 1, true) then
      if run_case(case, cases.scratch .. "/" .. number) then passed = passed + 1 else failed = failed + 1 end
    end
  end
  print(("%d passed, %d failed"):format(passed, failed))
  return passed > 0 and failed == 0
end

return cases
