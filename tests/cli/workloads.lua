-- Ordinary Lua that is cheap in the stock interpreter must stay inside the engine's limits too.
local t = require "support"

local function printed(script, ticks)
  return t.ok { "sim", t.write("game.lua", script), "--ticks", ticks }.stderr
end

t.case("memory that held strings of one size is used again for another", function()
  t.equal(printed([[
    local kept
    on("tick", function()
      local size = 40 + 16 * game.tick
      local text = ("x"):rep(size)
      kept = {}
      for i = 1, 10000000 // size do kept[i] = text .. i end
      if game.tick == 40 then print(#kept) end
    end)
  ]], 40), "14705\n")
end)

t.case("a large table can be emptied with next in one tick", function()
  t.equal(printed([[
    on("tick", function()
      local todo, done = {}, 0
      for i = 1, 10000 do todo["job" .. i] = true end
      while next(todo) do todo[next(todo)], done = nil, done + 1 end
      print(done)
    end)
  ]], 1), "10000\n")
end)

t.case("a large table can be saved after a pcall", function()
  t.equal(printed([[
    local visited = {}
    for i = 1, 20000 do visited["room" .. i] = i end
    on("tick", function()
      pcall(type, 1)
      save("visited", visited)
      print(saved("visited").room20000)
    end)
  ]], 1), "20000\n")
end)
