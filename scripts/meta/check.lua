---@meta
--- # Checks

---Declares a test for `pipit check`, which runs it in a fresh game. It may do all that a handler may, and fails by
---`assert` or `error`. The checks of a base are not run for its variants.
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

---What a check plays with. Its inputs reach the game as a person's do. One check has 100,000 ticks and inputs, and
---10 s of processor time.
---@class Play
---@field press fun(action: string) Presses an action and lets go
---@field hold fun(action: string)
---@field release fun(action: string)
---@field pointer fun(x: number, y: number) Moves the pointer
---@field wait fun(ticks: integer, goal?: string|function): boolean True once in that state, or the function says so
---@field reach fun(goal?: string): (boolean, string?) Whether `explore` finds a way there from the start of the game
