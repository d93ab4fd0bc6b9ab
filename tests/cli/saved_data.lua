-- save, saved and read.
local t = require "support"
local mods = require "support.mods"

local function game(code)
  return t.write("mine/main.lua", 'game {}\non("tick", function()\n' .. code .. "\nend)")
end

t.case("any plain data comes back the same", function()
  t.ok { "sim", "--ticks", 200, game [[
    local leaves = { 0, -1, 0.1, 1 / 3, 3.0, 1e300, math.maxinteger, true, false, "", "#1", "é\n\"\0" }
    local keys = { 1, 2, 3, 0, -4, 100, "1", "#1", "##", "name", "" }
    local function make(depth)
      if depth == 0 or random(3) == 1 then return leaves[random(#leaves)] end
      local made = {}
      for _ = 1, random(0, 5) do made[keys[random(#keys)] ] = make(depth - 1) end
      return made
    end
    local function same(a, b)
      if type(a) == "number" then return a == b and math.type(a) == math.type(b) end
      if type(a) ~= "table" or type(b) ~= "table" then return a == b end
      for key, value in pairs(a) do if not same(value, b[key]) then return false end end
      for key in pairs(b) do if a[key] == nil then return false end end
      return true
    end
    local value = make(4)
    save("key", value)
    assert(same(saved "key", value))
    save("key", nil)
    assert(saved("key", "default") == "default")
  ]] }
end)

t.case("what cannot be saved is refused with its place and cause", function()
  for code, cause in pairs {
    ['save("k", print)'] = "plain data",
    ['save("k", 0 / 0)'] = "finite",
    ['save("k", "\\255")'] = "UTF%-8",
    ['save("k", { [1.5] = 1 })'] = "keys",
    ['local loop = {} loop[1] = loop save("k", loop)'] = "holds itself",
    ['save("k", ("x"):rep(5e6))'] = "limit of 4 MB",
    ['local wide = {} for _ = 1, 60 do wide = { wide, wide } end save("k", wide)'] = "limit",
    ['for key = 1, 1001 do save("k" .. key, 1) end'] = "limit of 1000 keys",
    ['save("@date", 1)'] = "can only be read",
    ['save "k"'] = "needs a value",
    ['read "main.lua"'] = "read",
  } do
    t.matches(mods.refusal(game(code)), "main.lua:3: .*" .. cause, code)
  end
end)

t.case("a script that catches a refusal sees the same one in every run", function()
  local script = game 'print(pcall(save, "k", { a = print, b = 0 / 0, c = { [1.5] = 1 }, d = 0 / 0 }))'
  for _ = 1, 8 do t.contains(t.ok { "sim", script, "--ticks", 1 }.stderr, "plain data") end
end)

t.case("a headless run keeps nothing", function()
  local script = game 'print(saved("runs", 0)) save("runs", 1)'
  for _ = 1, 2 do t.equal(t.ok { "sim", script, "--ticks", 2 }.stderr, "0\n1\n") end
  t.equal(t.exists "data", false)
end)

local function play(script)
  return t.ok { script, "--frames", 1, "--uncapped", env = { SDL_VIDEODRIVER = "dummy" } }.stderr
end

t.case("a game finds its own data next time, whatever title or key another uses", function()
  local code = [[
    game { title = "../../Flappy" }
    on("tick", function() print(saved("../k", 0)) save("../k", saved("../k", 0) + 1) end)
  ]]
  local first, second = t.write("a/same.lua", code), t.write("b/same.lua", code)
  t.equal({ play(first), play(first), play(second), play(first) }, { "0\n", "1\n", "0\n", "2\n" })
  t.equal({ t.list ".", t.list "a", t.list "data" }, { { "a", "b", "data" }, { "same.lua" }, { "pipit" } })
end)
