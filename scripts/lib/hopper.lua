-- How a character runs and jumps. The platformer and volley share it.
--
--   local hopper = require "lib.hopper"
--   hopper.tune { run_speed = 3 }     -- declares the tunables, with any defaults of your own
--   local hero = hopper.body("hero", { x = 50, y = 250 })
--   on("jump", function() hopper.press(hero) end)
--   on("tick", function() hopper.move(hero, held "left", held "right", held "jump") end)
local hopper = {}

local feel = {}

function hopper.tune(defaults)
  local function declare(name, default, min, max, step, unit, help)
    feel[name] = tunable(name, defaults[name] or default, { min = min, max = max, step = step, unit = unit,
      help = help })
  end
  group "Run and jump"
  declare("run_speed", 2, 0, 8, 0.2, "px/tick", "The top speed")
  declare("jump", -20, -30, 0, 0.5, "px/tick", "The speed that a jump sets; up is negative")
  declare("gravity", 0.98, 0, 3, 0.02, "px/tick²", "Added to the fall speed")
  group "Feel"
  declare("acceleration", 0, 0, 1, 0.02, "px/tick²", "How fast it gets going; 0 is at once")
  declare("braking", 0, 0, 1, 0.02, "px/tick²", "How fast it stops; 0 is at once")
  declare("air_control", 1, 0, 1, 0.05, nil, "The share of its steering that is left in the air")
  declare("coyote_ms", 0, 0, 300, 10, "ms", "It can still jump for this long after leaving a ledge")
  declare("buffer_ms", 0, 0, 300, 10, "ms", "A jump pressed this long before landing still counts")
  declare("jump_cut", 0, 0, 1, 0.05, nil, "The share of its rise that is lost by letting go early")
  declare("fall_gravity", 1, 1, 3, 0.1, "×", "Gravity is this many times stronger on the way down")
  feel.double_jump = tunable("double_jump", false, { help = "One more jump in the air" })
  readout("jump height", function()
    local ticks = math.ceil(-feel.jump / feel.gravity)
    return feel.gravity > 0 and ticks * (-feel.jump - feel.gravity * (ticks - 1) / 2) or "no limit"
  end, { unit = "px", decimals = 1, help = "With the key held" })
end

function hopper.body(name, fields)
  body(name, {
    gravity = feel.gravity, step = "position_first",
    fields = { stood_at = false, pressed_at = false, rising = false, spare_jump = false, way = 0, held_both = false },
  })
  return body(name, fields)
end

-- Asks for a jump, which the next `move` makes if it can.
function hopper.press(hero) hero.pressed_at = game.tick end

local function within(tick, ms) return tick and game.tick - tick <= math.ceil(ms * game.tick_rate / 1000) end

-- With both keys held, the later one wins.
local function choose_way(hero, left, right)
  if not (left and right) then
    hero.way = left and -1 or right and 1 or 0
  elseif not hero.held_both then
    hero.way = -hero.way
  end
  hero.held_both = left and right or false
end

local function run(hero)
  local gap = hero.way * feel.run_speed - hero.vx
  local rate = gap * hero.vx < 0 and feel.braking or feel.acceleration
  local grip = hero.on_floor and 1 or feel.air_control
  hero.vx = hero.vx + (rate == 0 and gap * grip ^ 3 or clamp(gap, -rate * grip, rate * grip))
end

local function jump(hero, holding)
  if hero.on_floor then hero.stood_at, hero.spare_jump = game.tick, feel.double_jump end
  local standing = within(hero.stood_at, feel.coyote_ms)
  if within(hero.pressed_at, feel.buffer_ms) and (standing or hero.spare_jump) then
    hero.spare_jump = standing and hero.spare_jump
    hero.vy, hero.rising, hero.stood_at, hero.pressed_at = feel.jump, true, false, false
    event("jumped", hero)
  end
  if hero.rising and (hero.vy >= 0 or not holding) then
    hero.vy, hero.rising = hero.vy < 0 and hero.vy * (1 - feel.jump_cut) or hero.vy, false
  end
  hero.gravity_scale = hero.vy > 0 and feel.fall_gravity or 1
end

-- Call it every tick, with the keys that are held.
function hopper.move(hero, left, right, holding_jump)
  choose_way(hero, left, right)
  run(hero)
  jump(hero, holding_jump)
end

-- Picks the frame from a sheet of five: standing, two strides, rising and falling.
function hopper.pose(hero)
  if hero.on_floor then
    hero.frame = math.abs(hero.vx) < 0.2 and 1 or 2 + game.tick // 6 % 2
  else
    hero.frame = hero.vy < 0 and 4 or 5
  end
end

return hopper
