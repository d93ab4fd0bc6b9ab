---@meta
--- # The game
---
--- Pipit *loads* a script by running it from top to bottom, which declares the game. It loads it again whenever the
--- file or a tunable changes. Only *handlers*, the functions that Pipit calls when an event happens, can act on the
--- running game. Lengths are in pixels, and y grows downward. [Designers](designers.md) explains the basic terms.
---
--- The language is Lua 5.4, without `io`, `os`, `debug`, `package`, `dofile`, `loadfile`, `collectgarbage`,
--- `coroutine.close`, `string.dump`, `__gc` and weak tables. `pairs` goes in a fixed order and `table.sort` is stable,
--- so that a run repeats exactly. Using a global that the script never sets is an error. If it is only tested, as in
--- `if jit`, `unpack or table.unpack`, `type(love)` or `_G.x`, it is `nil`. Variables, tables, closures and coroutines
--- all survive a reload.

---@class GameFields
---@field title? string
---@field size? number[] `{ width, height }` (default 640 × 480)
---@field width? integer
---@field height? integer
---@field tick_rate? integer Ticks per second (default 60)
---@field background? string A colour, as `"#rgb"`, `"#rrggbb"` or `"#rrggbbaa"`
---@field pixelated? boolean The game is drawn at its own size, and then enlarged by a whole number without smoothing
---@field follow? fun(): table? Returns a table with `x` and `y`, or `nil`, for the path and ghosts to follow
---@field pixels_per_metre? number The scale for the ruler and the graphs
---@field origin? number[] `{ x, y }`: the pixel from which the ruler and graphs measure (default: the body's floor)
---@field assets? string A folder in Pipit's `assets/`, searched for pictures and sounds after the game's own folder
---@field goal? string|false|fun(): any For the lab: the winning state, or a function that returns true on a win
---@field place? false|fun(): ... For `explore`: returns the values that count as [progress](exploring.md#places)

---Call it with a table to declare the game's screen and tick rate. A variant passes only the fields that differ. In a
---handler, read the fields below for the current state of the game. Only `score` and `text` can be set.
---@class Game
---@field score number
---@field best number The best score on this computer with the current values of the tunables
---@field new_best boolean Whether this round has just set the best score
---@field state string The name of the current state
---@field state_ms number Game time since that state began
---@field round_ms number Game time since the last `reset`
---@field tick integer The current tick, counted from 1
---@field seed integer
---@field scroll number How far the pipes have moved
---@field text string|false Set it to a string to let the player type into it, and to `false` to stop
---@field pointer_x number Where the mouse or finger is, on the game's screen
---@field pointer_y number
---@field title string
---@field width integer
---@field height integer
---@field tick_rate integer
---@field pixels_per_metre number
---@overload fun(fields: GameFields)
game = {}

---Makes this script a variant of another game, the *base*, with new defaults for its tunables. Call it first in the
---file. The lines after it can fetch the base's bodies, states and tunables by name. A picture or sound beside the
---variant replaces the base's file of the same name.
---@param base string A shipped game, one in this game's folder, or one in a neighbouring folder such as `"../mine"`
---@param values? table<string, number|boolean|string>
function extends(base, values) end

---Runs one of the game's Lua files, once, and returns its result. `"lib.enemies"` and `"lib/enemies"` both mean
---`lib/enemies.lua` or `lib/enemies/init.lua`. If the game has neither, Pipit looks in its own `scripts/lib/`. A name
---that starts with `./` or `../` is relative to the calling file. The file gets its own name as `...`. In a handler,
---`require` works only for files that were required while loading.
---
---Put code that affects only the look of the game in `look.lua` or `NAME_look.lua`. The [hash](commands.md#output) of
---the game's state leaves out the variables and timers of such files.
---@param name string
---@return any
function require(name) end
