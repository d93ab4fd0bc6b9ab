-- Doodle: draw one line to shelter a chick from the blots that drop out of black holes. docs/doodle.md has a map of
-- the modules.
game { title = "Doodle", size = { 750, 1334 }, tick_rate = 60, background = "#fdf8ea", assets = "doodle" }

group "Line"
tunable("ink", 1500, { min = 200, max = 4000, step = 50, unit = "px", help = "The longest line that can be drawn" })
tunable("line_width", 12, { min = 4, max = 30, step = 1, unit = "px", help = "A wider line keeps further from walls" })
tunable("line_mass", 1.2, { min = 0.2, max = 10, step = 0.2,
  help = "Of 100 px of line, in blots. A light one is shoved away" })
tunable("line_grip", 0.8, { min = 0, max = 2, step = 0.1, help = "Friction: at 0 the line is ice" })

group "Blots"
tunable("enemy_speed", 5, { min = 1, max = 15, step = 0.5, unit = "px/tick", help = "An attack is twice as fast" })
tunable("enemies", 6, { min = 1, max = 20, step = 1, help = "How many drop out of each hole" })

group "Round"
tunable("countdown", 8, { min = 1, max = 30, step = 1, unit = "s", help = "How long the chick must last" })
tunable("gravity", 0.35, { min = 0, max = 1.5, step = 0.05, unit = "px/tick²", help = "Pulls all but the blots" })

action("pen", { "mouse_left", "touch" })
action("erase", { "mouse_right" })
action("confirm", { "space", "enter" })
action("retry", { "r" })
action("hint", { "h" })
action("back", { "b" })

local start = state("start", {})

local editor = require "editor"
local play = require "play"
require "menu"
require "checks"

function start.enter()
  send("editing", false)
  local open = saved "@file" and editor.open_file or (saved "@level" or saved "@level_file") and play.open_given
  if not open then return go "menu" end
  local problem = open()
  if problem then error(problem, 0) end
end
