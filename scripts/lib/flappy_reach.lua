-- What keeps Flappy's course fair: how far the bird can climb or drop between one pipe and the next.
local gravity, jump, swing = tunable "gravity", tunable "jump", tunable "swing"

local hit_size = tunable "bird_size" * tunable "hit_scale"
local ticks_a_flap = math.max(math.ceil(tunable "cooldown_ms" * tunable "tick_rate" / 1000), 1)
local climb_rate = -jump - gravity * (ticks_a_flap + 1) / 2
local ticks_to_max_fall = tunable "max_fall" / math.max(gravity, 1e-6)
local arc = jump * jump / math.max(2 * gravity, 1e-6)

-- Narrows the heights that a gap's centre may have to those that can be flown to from the last gap.
return function(pipe, previous, top, bottom)
  local speed = pipes.curve(pipe.number - 1).speed -- by the time that the bird gets there
  local open = pipe.x - previous.x - previous.width - hit_size
  local ticks = open > 0 and speed > 0 and open / speed or 0
  local speeding_up = ticks < ticks_to_max_fall and ticks or ticks_to_max_fall
  local slack = (pipe.gap + previous.gap) / 2 - hit_size -- from one lip to the other
  local climb = ticks * climb_rate + slack
  local drop = gravity * speeding_up * (ticks - speeding_up / 2) + slack - arc -- a flap cannot be taken back
  local last = previous.gap_y
  return clamp(climb > 0 and last - swing * climb or last, top, bottom),
    clamp(drop > 0 and last + swing * drop or last, top, bottom)
end
