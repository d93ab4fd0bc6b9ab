---@meta
--- # Lessons
---
--- A lesson is a game with steps, which Page Down and Page Up move through. Coming to a step restarts the game with
--- that step's values.
---
--- Graphs and experiments can measure these *quantities* of a body: `height`, `speed` (upward), `acceleration`,
--- `across`, `speed_across`, `energy`, `kinetic`, `potential`, `elastic`, `heat` and `total`.

---@class LessonQuestion
---@field ask string
---@field answer? string Shown by the next Page Down
---@field values? table Tunables' values to use once the answer is shown. Without them, the game waits until then
---@field guess? "number"|"sentence"|string[] What pupils enter before the answer is shown. A list is 2 to 6 choices
---@field unit? string The unit of a number that is guessed

---@class LessonChallenge
---@field goal string The task, as shown to pupils
---@field won fun(): boolean Called after the step's `seconds`, in a replay with the values of the step's sliders

---@class LessonExperiment
---@field slider string The tunable along the bottom of the graph
---@field measure string The read-out or quantity to measure after the step's `seconds`

---@class LessonStep
---@field title? string
---@field text? string Its lines are joined; a blank line starts a paragraph
---@field values? table Tunables' values, as in `{ gravity = 0 }`
---@field sliders? string[] Up to four tunables to show
---@field overlays? string[] Up to 4 of `grid`, `path`, `boxes`, `arrows`, `trail`, `states`, `cost`, `reach`, `slack`
---@field graphs? string[] Up to three read-outs or quantities to graph
---@field bodies? string[] Up to four bodies for the graphs and the grid to measure (default: the player)
---@field presses? table[] Presses to play. Each is `{ when, action }` or `{ when, action, held_for }`, in seconds
---@field seconds? number The run stops after this long, and starts again when a slider moves
---@field code? string Shows up to 8 lines of this file, from a comment with these words to the next blank line
---@field experiment? LessonExperiment Each run adds a point to a graph and a row to a table
---@field speed? number 0.5 is half speed
---@field question? LessonQuestion
---@field challenge? LessonChallenge In place of a question

---Makes the game a lesson. A step's field can also go directly in this table, where it applies to every step. `phrases`
---goes there too, and [translates](teachers.md#in-another-language) Pipit's own words.
---@param steps LessonStep[]|{ phrases?: table<string, string> }
function lesson(steps) end
