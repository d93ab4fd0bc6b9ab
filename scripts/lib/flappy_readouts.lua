-- What Flappy's numbers add up to, for the tuning panel. Require it after the tunables, the bird and the pipes.
local gravity, jump = tunable "gravity", tunable "jump"
local bird = body "bird"

-- The ticks for which a flap rises, and how far. Which of speed and position is stepped first shifts both a little.
local function arc()
  if gravity <= 0 or jump >= 0 then return end
  if bird.step == "exact" then return -jump / gravity, jump * jump / (2 * gravity) end
  local first_speed = bird.step == "position_first" and jump or jump + gravity
  local ticks = math.max(math.ceil(-first_speed / gravity), 0)
  return ticks, -ticks * (first_speed + gravity * (ticks - 1) / 2)
end

readout("flap height", function()
  local _, height = arc()
  return height
end, { unit = "px", help = "How far one flap lifts the bird. Compare it with the gap." })

readout("time to top", function()
  local ticks = arc()
  return ticks and ticks / game.tick_rate
end, { unit = "s", help = "From a flap to the top of its arc." })

readout("reaction time", function()
  return (game.width - bird.x) / (pipes.curve(game.score).speed * game.tick_rate)
end, { unit = "s", help = "From a pipe coming into view until it reaches the bird. Under 0.8 s, play is memorising." })

plot("difficulty", function(score)
  local at = pipes.curve(score)
  return { gap = at.gap, spacing = at.spacing, ["speed, px/s"] = at.speed * game.tick_rate }
end, {
  to = math.max(math.ceil(tunable "ramp_score" * 4 / 3), 10), x = "score", group = "Difficulty",
  mark = function() return game.score end,
})
