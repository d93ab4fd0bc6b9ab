---@meta
--- # Checks

---Declares a test for `pipit check`, which runs it in a fresh game. The test can do anything that a handler can, and
---fails by `assert` or `error`. The checks of a base are not run for its variants.
---
---```lua
---check("doing nothing loses", function(play)
---  play.press "flap"
---  assert(play.wait(120, "game_over"), "the bird is still up")
---end)
---```
---@param name string
---@param test fun(play: Play)
function check(name, test) end

---The argument of a check's function. Its inputs reach the game as a player's do, and the game advances only in `wait`.
---One check can use 100,000 ticks and inputs, and 10 s of processor time.
---@class Play
---@field press fun(action: string) Presses and releases an action
---@field hold fun(action: string)
---@field release fun(action: string)
---@field pointer fun(x: number, y: number) Moves the pointer
---@field wait fun(ticks: integer, goal?: string|function): boolean Plays ticks. Stops and returns true at the goal
---@field reach fun(goal?: string): (boolean, string?) Whether `explore` finds a way there from the game's start
