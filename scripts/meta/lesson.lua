---@meta
--- # Lessons
---
--- A lesson is a game with steps, which Page Down and Page Up move through. Coming to a step restarts the game with
--- that step's values.

---@class LessonQuestion
---@field ask string
---@field answer? string Shown by the next Page Down
---@field values? table What the answer runs with. With none, the game stands still until the answer
---@field guess? "number"|"sentence"|string[] What a pupil gives before the answer is shown. A list is 2 to 6 choices
---@field unit? string Of a number

---@class LessonChallenge
---@field goal string
---@field won fun(): boolean Asked after the step's `seconds`, in a replay with the values of the step's sliders

---@class LessonExperiment
---@field slider string The tunable along the bottom of the graph
---@field measure string A read-out, or `"height"`, `"across"`, `"speed"` and so on, as it is after the step's `seconds`

---@class LessonStep
---@field title? string
---@field text? string Its lines are joined; a blank line starts a paragraph
---@field values? table Tunables' values, as in `{ gravity = 0 }`
---@field sliders? string[] Up to four tunables to show
---@field overlays? string[] Up to 4 of `grid`, `path`, `boxes`, `arrows`, `trail`, `states`, `cost`, `reach`, `slack`
---@field graphs? string[] Up to three of the read-outs, `"height"`, `"speed"`, `"acceleration"`, `"energy"` and so on
---@field bodies? string[] Up to four that the graphs and the grid measure: the player unless given
---@field presses? table[] Each is `{ when, action }` or `{ when, action, held_for }`, in seconds.
---@field seconds? number The run stops after this long, and starts again when a slider moves
---@field code? string Shows up to 8 lines of this file: those from a comment with these words to the next blank line
---@field experiment? LessonExperiment Each run adds a point to a graph and a row to a table
---@field speed? number 0.5 is half speed
---@field question? LessonQuestion
---@field challenge? LessonChallenge In place of a question

---Makes the game a lesson. A step's fields may also stand beside the steps, where they count for all of them.
---`phrases` stands there too: a table from Pipit's own English words to yours, such as `require "lib.phrases.de"`.
---@param steps LessonStep[]|{ phrases?: table<string, string> }
function lesson(steps) end
