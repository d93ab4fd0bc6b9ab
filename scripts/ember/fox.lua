-- How the fox runs, jumps and dashes.
group "Run and jump"
local run_speed = tunable("run_speed", 1.5, { min = 0.5, max = 3 })
local grip = tunable("grip", 0.3, { min = 0.05, max = 1, help = "How quickly the fox reaches its speed, and stops." })
local gravity = tunable("gravity", 0.22, { min = 0.1, max = 0.5 })
local jump = tunable("jump", 3.8, { min = 2, max = 6, help = "The speed that a jump starts with." })
local jump_cut = tunable("jump_cut", 0.8, { min = 0.5, max = 1, help = "Below 1, letting go makes a jump lower." })
local coyote_ms = tunable("coyote_ms", 100, { min = 0, max = 250, help = "A jump still works this long past an edge." })
local buffer_ms = tunable("buffer_ms", 100, { min = 0, max = 250, help = "A press this long before landing counts." })

group "Dash"
local dash_ms = tunable("dash_ms", 170, { min = 50, max = 400 })
local dash_speed = tunable("dash_speed", { { 0, 5 }, { 0.6, 4.2 }, { 1, 2 } }, { min = 0, max = 8,
  help = "From the start of a dash to its end." })

action("left", { "left", "a", "pad_left" })
action("right", { "right", "d", "pad_right" })
action("up", { "up", "w", "pad_up" })
action("down", { "down", "s", "pad_down" })
action("jump", { "z", "space", "pad_a" })
action("dash", { "x", "shift", "pad_x" })

sprite("fox.png", { file = "fox.json" })
local me = body("fox", {
  size = { 6, 10 }, sprite = "fox.png", animation = "idle", player = true, gravity = gravity, max_fall = 4,
  left_wall = 3, hits = { "spark", "crystal", "lantern" },
  fields = { can_dash = true, dash = false, air_ms = 0, wish_ms = -1, jumping = false, start_x = 0, start_y = 0 },
})

local juice = require "juice"

local fox = { body = me }
local TICK_MS = 1000 / game.tick_rate

local function axis(less, more) return (held(more) and 1 or 0) - (held(less) and 1 or 0) end

function fox.halt()
  me.vx, me.dash, me.gravity_scale, me.wish_ms, me.animation = 0, false, 1, -1, "idle"
end

function fox.arrive()
  me.start_x, me.start_y, me.right_wall, me.flip_x = me.x, me.y, map().width - 3, false
end

function fox.return_to_start()
  me.x, me.y, me.vy, me.visible, me.frozen = me.start_x, me.start_y, 0, true, false
  juice.squash(me, -1)
end

-- False if it had its dash already.
function fox.refill()
  local needed = not me.can_dash
  me.can_dash = true
  return needed
end

function fox.is_hurt() return me.y > map().height + 8 or map():tile(me.x, me.y + 1, "Ground") == "thorns" end

function fox.jump() me.wish_ms = buffer_ms end

function fox.dash()
  if not me.can_dash or me.dash then return false end
  local x, y = axis("left", "right"), axis("up", "down")
  if x == 0 and y == 0 then x = me.flip_x and -1 or 1 end
  local length = math.sqrt(x * x + y * y)
  me.dash = { x = x / length, y = y / length, ms = 0 }
  me.can_dash, me.jumping, me.gravity_scale, me.air_ms = false, false, 0, coyote_ms + 1
  juice.dash(me)
end

local function smash_ahead()
  local x, smashed = me.x + me.dash.x * 8, false
  for y = me.y - 16, me.y + 16, 8 do
    if map():tile(x, y, "Ground") == "cracked" then
      map():set(x, y, ".", "Ground")
      juice.rubble(x, y)
      smashed = true
    end
  end
  if smashed then juice.smash(me) end
end

local function keep_dashing()
  local dash = me.dash
  local speed = dash_speed(dash.ms / dash_ms)
  me.vx, me.vy, me.animation = dash.x * speed, dash.y * speed, "dash"
  smash_ahead()
  juice.trail(me)
  dash.ms = dash.ms + TICK_MS
  if dash.ms >= dash_ms then me.dash, me.gravity_scale = false, 1 end
end

local function stand_or_fall()
  if not me.on_floor then
    me.air_ms = me.air_ms + TICK_MS
    return
  end
  if me.air_ms > 150 then juice.land(me) end
  me.air_ms, me.can_dash = 0, true
end

local function jump_if_wished()
  if me.wish_ms >= 0 and me.air_ms <= coyote_ms then
    me.vy, me.wish_ms, me.air_ms, me.jumping = -jump, -1, coyote_ms + 1, true
    juice.jump(me)
  elseif me.jumping and me.vy < 0 and not held "jump" then
    me.vy = me.vy * jump_cut
  end
  if me.wish_ms >= 0 then me.wish_ms = me.wish_ms - TICK_MS end
end

function fox.move()
  if me.dash then return keep_dashing() end
  local way = axis("left", "right")
  me.vx = lerp(me.vx, way * run_speed, grip)
  if way ~= 0 then me.flip_x = way < 0 end
  stand_or_fall()
  jump_if_wished()
  me.color = me.can_dash and "#ffffff" or "#b8a8e0"
  me.animation = me.vy < 0 and "jump" or not me.on_floor and "fall" or way ~= 0 and "run" or "idle"
end

return fox
