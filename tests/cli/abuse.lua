-- Every function of the API, called with wrong and extreme arguments. `SEEDS=1000 FIRST_SEED=50` goes further.
local t = require "support"
local abuse = require "support.abuse"

local FIRST_SEED, SEEDS = tonumber(os.getenv "FIRST_SEED" or 1), tonumber(os.getenv "SEEDS" or 60)
local TICKS = 12

local LISTER = [[
game {}
local lua = { _G = 1, string = 1, table = 1, math = 1, utf8 = 1, coroutine = 1 }
for name, value in pairs(_G) do
  if type(value) == "function" or type(value) == "userdata" then print(name) end
  for inner, member in pairs(type(value) == "table" and not lua[name] and value or {}) do
    if type(member) == "function" then print(name .. "." .. inner) end
  end
end
]]

--- What a script can really call, and the methods that only the annotations know.
local function functions()
  local names, listing = {}, t.ok { "sim", t.write("list.lua", LISTER), "--ticks", 0 }.stderr
  for name in listing:gmatch "%S+" do names[#names + 1] = name end
  for _, name in ipairs(abuse.declared()) do names[#names + 1] = name end
  table.sort(names)
  return names
end

t.case("no call crashes, spoils a number or breaks a replay", function()
  local names, calls, finished = functions(), {}, 0
  t.write("game/helper.lua", "return {}")
  t.write("game/notes.txt", "text")
  t.write("input.txt", "2 jump\n4 pointer 5 5\n6 reload\n8 set size=30\n9 jump\n")
  for seed = FIRST_SEED, FIRST_SEED + SEEDS - 1 do
    math.randomseed(seed)
    t.write("game/main.lua", ("-- seed %d\n%s"):format(seed, abuse.game(names, TICKS)))
    local result = t.pipit { "sim", "game", "--ticks", TICKS, "--input", "input.txt", "--trace", "trace.jsonl",
                             "--record", "run.json", "--screenshot", "last.png" }
    for name in result.stderr:gmatch "%a+ed\t(%S+)" do calls[name] = true end
    if result.status == 0 then
      finished = finished + 1
      t.equal(#t.trace "trace.jsonl", TICKS, "seed " .. seed)
      t.ok { "replay", "run.json", "--verify" }
      t.ok { "run.json", "--uncapped", "--frames", TICKS, env = { SDL_VIDEODRIVER = "dummy" } }
    else
      t.matches(result.stderr, "\npipit: [^\n]*main%.lua", "seed " .. seed)
    end
  end
  for _, name in ipairs(names) do t.truthy(calls[name], name .. " was called") end
  t.between(finished, SEEDS / 4, SEEDS, "games that ran to their end")
end)
