-- A level as bodies. It is built afresh for each attempt, so the same line always has the same outcome.
local look = require "look"
local pen = require "pen"
local pieces = require "pieces"

local stage = {}

local GRAVITY, MAX_FALL, LINE_MASS = tunable "gravity", 16, tunable "line_mass"
local CHICK_SIZE, SPIKE_HEIGHT = 84, 36

local function falling(fields)
  return pieces.with({ rigid = "moving", gravity = GRAVITY, max_fall = MAX_FALL, frozen = true }, fields)
end

kind("solid", { rigid = "fixed", visible = false })
kind("spikes", { rigid = "fixed", visible = false })
kind("hole", { sprite = "hole.png", z = -1, fields = { dropped = 0 } })
kind("crate", falling { sprite = "crate.png", size = 96, mass = 6, friction = 0.7 })
kind("burr", falling { sprite = "burr.png", shape = "circle", size = 84, mass = 5 })
kind("chick", falling { sprite = "chick.png", shape = "circle", size = CHICK_SIZE, mass = 4, friction = 0.5,
  upright = true, z = 1 })
kind("line", falling { thickness = tunable "line_width", friction = tunable "line_grip", z = 2,
  fields = { length = 0 } })

local BUILD = {}

local function box(_, x, y, width, height) spawn("solid", { x = x, y = y, width = width, height = height }) end

BUILD.ground, BUILD.wall = box, box

function BUILD.ramp(...) physics.polygon(spawn "solid", pieces.ramp_corners(...)) end
function BUILD.peg(_, x, y) spawn("solid", { x = x, y = y, shape = "circle", size = 46 }) end
function BUILD.hole(piece, x, y) spawn("hole", { x = x, y = y, flip_x = piece.flip_x ~= piece.flip_y }) end

function BUILD.spikes(piece, x, y, width, height)
  local sunk = (height - SPIKE_HEIGHT) / (piece.flip_y and -2 or 2)
  spawn("spikes", { x = x, y = y + sunk, width = width - 8, height = SPIKE_HEIGHT })
end

-- What can fall starts at rest on the bottom of its cells.
local function loose(piece, x, y, _, height)
  local thing = spawn(piece.kind, { x = x, flip_x = piece.flip_x })
  thing.y = y + (height - thing.height) / 2
end

BUILD.chick, BUILD.crate, BUILD.burr = loose, loose, loose

function stage.build(level)
  reset()
  for _, piece in ipairs(level.pieces) do BUILD[piece.kind](piece, pieces.box(piece)) end
end

-- Called every tick, so that the panel's value takes effect at once.
function stage.weigh_line()
  for _, line in ipairs(bodies "line") do line.mass = math.max(LINE_MASS * line.length / 100, 0.1) end
end

function stage.add_line(points)
  physics.stroke(spawn("line", { color = look.pen_color(), length = pen.length(points) }), points)
end

function stage.freeze(frozen)
  for _, thing in ipairs(bodies()) do thing.frozen = frozen end
end

return stage
