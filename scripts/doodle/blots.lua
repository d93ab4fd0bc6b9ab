-- The enemies. Each seeks a way to a chick over the grid, round the line if there is one, and attacks when it is close
-- or when something holds it up. Nothing here is random, so a level's solution wins whatever the seed.
local grid = require "grid"
local pieces = require "pieces"

local blots = {}

local SPEED, PER_HOLE = tunable "enemy_speed", tunable "enemies"
local SIZE, MOST = 34, 60
local AGILITY = 0.07                                 -- the share of its speed that it can change in a tick
local DROP_TICKS, PLAN_TICKS = 14, 20
local FALL_MS, PATIENCE_MS, WIND_UP_MS, DASH_MS = 200, 400, 180, 520
local STRIKING_DISTANCE = 150
local LINE_COST = 40                                 -- dearer than any way round

local blot = kind("blot", { rigid = "moving", shape = "circle", size = SIZE, upright = true, friction = 0.05, z = 3,
  sprite = "blot.png", fields = { number = 0, route = {}, leg = 1, aim_x = 0, aim_y = 0 } })

local walls = {} -- the grid's costs, without the line
local costs = {} -- and with it, as it lay when last looked at
local ticks, dropped = 0, 0

local function distance(body, x, y) return math.sqrt((x - body.x) * (x - body.x) + (y - body.y) * (y - body.y)) end

local function nearest_chick(body)
  local chicks = bodies "chick"
  local nearest, least = chicks[1], math.huge
  for _, chick in ipairs(chicks) do
    local away = distance(body, chick.x, chick.y)
    if away < least then nearest, least = chick, away end
  end
  return nearest, least
end

local function steer(body, x, y, speed, agility)
  local scale = speed / math.max(distance(body, x, y), 1)
  local vx, vy = body.vx, body.vy
  local more_x, more_y = (x - body.x) * scale - vx, (y - body.y) * scale - vy
  local share = math.min(1, agility * SPEED / math.max(math.sqrt(more_x * more_x + more_y * more_y), 0.001))
  body.vx, body.vy = vx + more_x * share, vy + more_y * share
end

local function mark_line(points)
  for i = 3, #points, 2 do
    local x, y, to_x, to_y = table.unpack(points, i - 2, i + 1)
    local samples = math.ceil((math.abs(to_x - x) + math.abs(to_y - y)) / (grid.CELL / 3)) + 1
    for sample = 0, samples do
      local column, row = grid.cell_at(lerp(x, to_x, sample / samples), lerp(y, to_y, sample / samples))
      if costs[row][column] == 1 then costs[row][column] = LINE_COST end
    end
  end
end

local function survey()
  for row, cells in ipairs(walls) do table.move(cells, 1, #cells, 1, costs[row]) end
  for _, line in ipairs(bodies "line") do mark_line(physics.points(line)) end
end

local function plan(body, chick)
  local column, row = grid.cell_at(body.x, body.y)
  body.route, body.leg = physics.route(costs, column, row, grid.cell_at(chick.x, chick.y)) or {}, 3
end

-- The next cell of the route, or the chick when there is none.
local function waypoint(body, chick)
  local route, leg = body.route, body.leg
  if leg > #route then return chick.x, chick.y end
  local x, y = grid.centre_of(route[leg], route[leg + 1])
  if distance(body, x, y) < grid.CELL * 0.6 then body.leg = leg + 2 end
  return x, y
end

local function can_strike(body, chick, away)
  if away > STRIKING_DISTANCE then return false end
  local reach = (SIZE / 2 + 1) / math.max(away, 1)
  local x, y = lerp(body.x, chick.x, reach), lerp(body.y, chick.y, reach)
  return physics.ray(x, y, chick.x, chick.y) == chick
end

local function held_up(body) return body.vx * body.vx + body.vy * body.vy < SPEED * SPEED / 16 end

behaviour(blot, "seek", {
  seek = {
    enter = function(body)
      body.sprite = "blot.png"
      plan(body, nearest_chick(body))
    end,
    update = function(body, ms, previous)
      if not previous and ms < FALL_MS then return end
      local chick, away = nearest_chick(body)
      if (ticks + body.number) % PLAN_TICKS == 0 then plan(body, chick) end
      if can_strike(body, chick, away) or ms > PATIENCE_MS + body.number % 5 * 40 and held_up(body) then
        body.state = "attack"
      end
      local x, y = waypoint(body, chick)
      steer(body, x, y, SPEED, AGILITY)
    end,
  },
  attack = {
    enter = function(body)
      local chick = nearest_chick(body)
      body.sprite, body.aim_x, body.aim_y = "blot_angry.png", chick.x, chick.y
    end,
    update = function(body, ms)
      steer(body, body.aim_x, body.aim_y, ms < WIND_UP_MS and -SPEED / 2 or 2 * SPEED, 2 * AGILITY)
      if ms >= WIND_UP_MS + DASH_MS then body.state = "seek" end
    end,
  },
})

-- A blot waits for the mouth of its hole to clear, so it never starts out astride the line.
local function drop(hole)
  if hole.dropped >= PER_HOLE or dropped >= MOST or physics.at(hole.x, hole.y, SIZE / 2) then return end
  hole.dropped, dropped = hole.dropped + 1, dropped + 1
  local sideways = (hole.dropped * 3 % 5 - 2) * 0.35
  spawn("blot", { x = hole.x, y = hole.y, vx = sideways * SPEED, vy = SPEED, number = dropped })
  sound "blot.wav"
end

-- A ramp blocks only the cells whose centres are too near it for a blot.
local function block(piece)
  for row = piece.first[2], piece.last[2] do
    for column = piece.first[1], piece.last[1] do
      local x, y = grid.centre_of(column, row)
      if physics.at(x, y, SIZE / 4, "fixed") then walls[row][column] = 0 end
    end
  end
end

-- Call it once the level's bodies stand, and before the loose ones are let go.
function blots.start(level)
  walls, costs, ticks, dropped = grid.filled(1), grid.filled(1), 0, 0
  for _, piece in ipairs(level.pieces) do
    if pieces.kind(piece.kind).solid then block(piece) end
  end
end

function blots.tick()
  if ticks % PLAN_TICKS == 0 then survey() end
  ticks = ticks + 1
  if ticks % DROP_TICKS == 0 then
    for _, hole in ipairs(bodies "hole") do drop(hole) end
  end
end

return blots
