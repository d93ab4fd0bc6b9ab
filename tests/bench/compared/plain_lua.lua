-- The same work as a game, a round to a tick, or as `lua5.4 plain_lua.lua WORK ROUNDS`.
local things, set, made = {}, {}, 0
for i = 1, 1000 do things[i] = { x = i, y = -i, name = "thing", hp = 3, alive = true } end
for i = 1, 10000 do set["key" .. i] = i end

local WORK = {}

function WORK.loop()
  local sum = 0
  for i = 1, 2000000 do
    if i % 2 == 0 then sum = sum + i end
  end
  return sum
end

function WORK.stores()
  for _ = 1, 500 do
    for i = 1, #things do
      local thing = things[i]
      thing.x, thing.y = thing.x + 0.5, thing.y + 1
    end
  end
end

local function count(table)
  local entries = 0
  for _ in pairs(table) do entries = entries + 1 end
  return entries
end

function WORK.small()
  for i = 1, 30000 do count(things[i % #things + 1]) end
end

function WORK.large()
  for _ = 1, 20 do
    for _ = 1, 50 do
      made = made + 1
      set["key" .. made], set["key" .. made + 10000] = nil, made
    end
    count(set)
  end
end

function WORK.next()
  local sum = 0
  for _ = 1, 20 do
    for _, value in next, set do sum = sum + value end
  end
  return sum
end

function WORK.worklist()
  local open, done = { a = true }, 0
  while next(open) do
    open[next(open)], done = nil, done + 1
    for i = 1, done < 4000 and 1 + done % 2 or 0 do open["job" .. done * 7919 % 10007 .. i] = true end
  end
end

if rawget(_G, "game") then
  on("tick", WORK[tunable("work", "loop", { choices = { "loop", "stores", "small", "large", "next", "worklist" } })])
else
  for _ = 1, tonumber(arg[2]) do WORK[arg[1]]() end
end
