---@meta
--- # The game
---
--- A script runs from top to bottom to declare things, and runs again at every reload or change of a value. Only its
--- handlers act on play. Lengths are pixels, and y grows downward.
---
--- The language is Lua 5.4, without `io`, `os`, `debug`, `package`, `dofile`, `loadfile`, `collectgarbage`,
--- `coroutine.close`, `string.dump`, `__gc` and weak tables. `pairs` goes in a fixed order and `table.sort` is stable,
--- so that a run repeats exactly. Using a global that the script never sets is an error, but one that is only tested,
--- as in `if jit`, `unpack or table.unpack`, `type(love)` or `_G.x`, is `nil`. Variables, tables, closures and
--- coroutines all go on through a reload.

---@class GameFields
---@field title? string
---@field size? number[] `{ width, height }`: 640 × 480 unless given
---@field width? integer
---@field height? integer
---@field tick_rate? integer Ticks a second: 60 unless given
---@field background? string A colour, as `"#rgb"`, `"#rrggbb"` or `"#rrggbbaa"`
---@field pixelated? boolean The game is drawn at its own size, and then enlarged by a whole number without smoothing
---@field follow? fun(): table? Gives a table with `x` and `y`, or `nil`, for the predicted path and ghosts to follow
---@field pixels_per_metre? number The scale for the ruler and the graphs
---@field origin? number[] `{ x, y }`: the pixel from which they measure, in place of each body's floor
---@field assets? string A folder of Pipit's own pictures and sounds, to look in after the game's folder
---@field goal? string|false|fun(): any For the lab: the state that wins, or a function that says when it is won
---@field place? false|fun(): ... For `explore`: the values that count as progress, in place of the player's own fields

---Called with a table, it declares the screen and the clock; a variant gives only what differs. In play, its fields say
---how things stand. Only `score` and `text` can be set.
---@class Game
---@field score number
---@field best number The best score on this computer with the present values
---@field new_best boolean Whether this round has just set it
---@field state string The name of the present state
---@field state_ms number Game time since that state began
---@field round_ms number Game time since the last `reset`
---@field tick integer The tick in progress, from 1
---@field seed integer
---@field scroll number How far the pipes have moved
---@field text string|false Set it to a string to take typing, which then edits it, and to `false` to stop
---@field pointer_x number Where the mouse or finger is, on the game's screen
---@field pointer_y number
---@field title string
---@field width integer
---@field height integer
---@field tick_rate integer
---@field pixels_per_metre number
---@overload fun(fields: GameFields)
game = {}

---Runs another game with other defaults for its tunables. It comes first in a file. The lines after it can fetch the
---base's bodies, states and values by name. A picture or sound beside the variant replaces the base's of that name.
---@param base string A shipped game, one in this game's folder, or one next door such as `"../mine"`
---@param values? table<string, number|boolean|string>
function extends(base, values) end

---Runs one of the game's own files, once, and gives what it returns. `"lib.enemies"` and `"lib/enemies"` are both
---`lib/enemies.lua` or `lib/enemies/init.lua`; if the game has neither, it is one of Pipit's `scripts/lib/`. A name
---that starts with `./` or `../` starts from the file that asks. The file gets its own name as `...`. In a handler,
---`require` gives only what was required while loading. A file named `look.lua` or `NAME_look.lua` is for show: the
---state's hash leaves out its variables and timers.
---@param name string
---@return any
function require(name) end
