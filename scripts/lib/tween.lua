-- Moves fields of a body or a table to new values over time:
--
--   local tween = require "lib.tween"
--   tween(door, 400, { y = 60, color = "#f80" }, "out_bounce", function() door.collides = false end)
--
-- A later tween takes a field over from an earlier one. `reset` ends them all, and a hit-stop holds them.

local function out_bounce(t)
  local hop = t < 4 / 11 and 0 or t < 8 / 11 and 1 or t < 10 / 11 and 2 or 3
  local from_top = t * 2.75 - ({ 0, 1.5, 2.25, 2.625 })[hop + 1]
  return from_top * from_top + (hop == 0 and 0 or 1 - 1 / (1 << 2 * hop))
end

-- How each starts slowly. The other forms are made from these.
local CURVES = {
  quad = function(t) return t * t end,
  cubic = function(t) return t * t * t end,
  sine = function(t) return 1 - math.cos(t * math.pi / 2) end,
  back = function(t) return t * t * (2.7 * t - 1.7) end,
  elastic = function(t) return math.exp(7 * (t - 1)) * math.cos((t - 1) * 6.5 * math.pi) end,
  bounce = function(t) return 1 - out_bounce(1 - t) end,
}

local ease = { linear = function(t) return t end }
for name, curve in pairs(CURVES) do
  ease["in_" .. name] = curve
  ease["out_" .. name] = function(t) return 1 - curve(1 - t) end
  ease["in_out_" .. name] = function(t) return t < 0.5 and curve(2 * t) / 2 or 1 - curve(2 - 2 * t) / 2 end
end

local running = {}
local jobs_of = {} -- for each target, the set of its jobs in `running`

-- The tick of the last `reset`.
local function this_round() return game.tick - math.floor(game.round_ms * game.tick_rate / 1000 + 0.5) end

-- Red, green, blue and alpha, or nil.
local function channels(color)
  local digits = type(color) == "string" and color:match "^#(%x+)$" or ""
  if #digits == 3 or #digits == 4 then digits = digits:gsub(".", "%0%0") end
  if #digits ~= 6 and #digits ~= 8 then return nil end
  local list = { 0, 0, 0, 255 }
  for i = 1, #digits // 2 do list[i] = tonumber(digits:sub(2 * i - 1, 2 * i), 16) end
  return list
end

local function between(from, to, share)
  if type(from) == "number" then return from + (to - from) * share end
  local color, a, b = "#", assert(channels(from)), assert(channels(to))
  for i = 1, 4 do color = color .. ("%02x"):format(math.floor(clamp(lerp(a[i], b[i], share), 0, 255) + 0.5)) end
  return color
end

local function is_gone(target)
  return type(target) == "userdata" and target ~= game and target ~= pipes and target.removed
end

local function advance(job)
  if job.round ~= this_round() or is_gone(job.target) then
    job.done = true
    return
  end
  job.ticks = job.ticks + 1
  local time = job.ms > 0 and job.ticks * 1000 / game.tick_rate / job.ms or 1
  job.done = time >= 1
  for field, goal in pairs(job.goals) do
    job.target[field] = job.done and goal or between(job.starts[field], goal, job.easing(time))
  end
  if job.done and job.finish then job.finish(job.target) end
end

local function forget(job)
  local jobs = jobs_of[job.target]
  if jobs then jobs[job] = nil end
  if jobs and next(jobs) == nil then jobs_of[job.target] = nil end
end

on("tick", function()
  for i = 1, #running do
    if not running[i].done then advance(running[i]) end
  end
  local kept = 0
  for i = 1, #running do
    local job = running[i]
    running[i] = nil
    if job.done then forget(job) else kept, running[kept + 1] = kept + 1, job end
  end
end)

local function release(target, fields)
  for job in pairs(jobs_of[target] or {}) do
    for field in pairs(fields or job.goals) do job.goals[field] = nil end
    job.done = job.done or next(job.goals) == nil
  end
end

local function start(_, target, ms, goals, easing, finish)
  if type(ms) ~= "number" or type(goals) ~= "table" then error("write tween(thing, 300, { x = 100 })", 2) end
  local curve = type(easing) == "function" and easing or ease[easing or "out_quad"]
  if not curve then
    error(("no easing is named '%s'; write linear, or in_, out_ or in_out_ and then quad, cubic, sine, back, "
      .. "elastic or bounce"):format(easing), 2)
  end
  local job = { target = target, ms = ms, easing = curve, finish = finish, goals = {}, starts = {}, ticks = 0,
    round = this_round(), done = false }
  for field, goal in pairs(goals) do
    local now = target[field]
    if not (type(now) == "number" and type(goal) == "number" or channels(now) and channels(goal)) then
      error(("a tween moves numbers and colours, but '%s' would go from %s to %s"):format(field, now, goal), 2)
    end
    job.starts[field], job.goals[field] = now, goal
  end
  release(target, goals)
  running[#running + 1] = job
  jobs_of[target] = jobs_of[target] or {}
  jobs_of[target][job] = true
  return job
end

---Gives a table whose `done` becomes true. `easing` is "out_quad" unless given, and may be a curve tunable.
---@class Tween
---@overload fun(target: any, ms: number, goals: table, easing?: string|function, finish?: function): { done: boolean }
local tween = { ease = ease }

---Ends a thing's tweens where they stand.
function tween.stop(target) release(target) end

setmetatable(tween --[[@as table]], { __call = start })
return tween
