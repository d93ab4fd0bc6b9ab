-- The rules of one attempt: the line is let go, the countdown runs, and the chick lasts or does not.
local blots = require "blots"
local grid = require "grid"
local pen = require "pen"
local stage = require "stage"

local round = {}

local INK, COUNTDOWN_MS = tunable "ink", tunable "countdown" * 1000
local HARMS = { blot = "A blot got the chick", spikes = "The chick met the spikes", burr = "A burr hit the chick" }
local FRIGHT_DISTANCE, LOOK_TICKS = 190, 10

burst("feathers", { color = "#ffd03d", count = 22, speed = 9, size = 12, gravity = 0.08, life_ms = 900 })
burst("splash", { color = "#56409c", count = 9, speed = 5, size = 9, life_ms = 450 })

local line = {}  -- the points that were let go
local cause = "" -- of the loss
local ms_left = 0

function round.line() return line end
function round.cause() return cause end
function round.seconds_left() return math.ceil(ms_left / 1000) end

local function lose(why, chick)
  cause = why
  if chick then
    chick.sprite = "chick_dazed.png"
    burst("feathers", chick)
  end
  go "lost"
end

-- `points` may be empty.
function round.begin(level, points)
  stage.build(level)
  line, ms_left = points, COUNTDOWN_MS
  if not pen.allows(points, INK) then return lose "That line could not be drawn here" end
  if #points > 0 then stage.add_line(points) end
  blots.start(level)
  stage.freeze(false)
  go "defending"
end

-- The most ink that earns three stars, and two. The author's solution sets the standard.
function round.star_limits(level)
  local best = #level.solution > 0 and math.min(1.25 * pen.length(level.solution), 0.9 * INK) or 0.4 * INK
  return best, math.min(2 * best, (best + INK) / 2)
end

function round.stars(level)
  local three, two = round.star_limits(level)
  local used = pen.length(line)
  return used <= three and 3 or used <= two and 2 or 1
end

local function frightened(chick)
  for _, blot in ipairs(bodies "blot") do
    if math.abs(blot.x - chick.x) + math.abs(blot.y - chick.y) < FRIGHT_DISTANCE then return true end
  end
  return chick.vy > 2
end

local function has_fallen(chick)
  local reach = chick.width / 2
  return chick.y > grid.BOTTOM + reach or chick.x < -reach or chick.x > grid.WIDTH + reach
end

local function win()
  for _, chick in ipairs(bodies "chick") do chick.sprite = "chick_glad.png" end
  for _, blot in ipairs(bodies "blot") do
    burst("splash", blot)
    blot:remove()
  end
  go "won"
end

function round.tick()
  local shown = round.seconds_left()
  ms_left = COUNTDOWN_MS - game.state_ms
  if ms_left <= 0 then return win() end
  if round.seconds_left() < shown then sound "second.wav" end
  for _, chick in ipairs(bodies "chick") do
    if has_fallen(chick) then return lose("The chick fell off the page", chick) end
    if game.tick % LOOK_TICKS == 0 then chick.sprite = frightened(chick) and "chick_afraid.png" or "chick.png" end
  end
  stage.weigh_line()
  blots.tick()
end

function round.hit(body, what)
  if HARMS[what] and body.kind == "chick" then lose(HARMS[what], body) end
end

return round
