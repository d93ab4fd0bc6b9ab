---@meta
--- # Tunables
---
--- A tunable starts at its default. A variant can override that, then a `--mod`, then a preset, and last `--set` or a
--- slider.
---
--- The default decides the tunable's type. A string such as `"#ff8800"` with no `choices` is a colour. A list of 2 to
--- 12 points from left to right is a curve, for which `tunable` returns a function. After
--- `local gap = tunable("gap", { { 0, 190 }, { 30, 130 } })`, `gap(15)` is 160. A curve is straight between its points,
--- and flat beyond its ends. `--set gap=0:190,30:130` gives it other points.

---@class TunableOptions
---@field label? string The text beside its slider (default: its name)
---@field min? number With `max`, the range of the slider or of a curve's y. `--set` can go beyond it
---@field max? number
---@field step? number How much an arrow key or the wheel changes it
---@field unit? string
---@field help? string
---@field choices? string[] The values that a string tunable can have
---@field narrows? boolean Marks a switch like Flappy's `fair`, so that [`sweep`](lab.md#sweep) reports its effect

---Declares a value for the panel and `--set`, and returns its current value. With only a name, it returns the value
---of a tunable that the base declared.
---@param name string
---@param default? number|boolean|string|number[][]
---@param options? TunableOptions
---@return any
function tunable(name, default, options) end

---Puts the tunables that follow it in this file under one heading. With `{ folded = true }` it starts closed.
---@param name string
---@param options? { folded: boolean }
function group(name, options) end

---Names a set of values, for the panel and `--preset`.
---@param name string
---@param values table<string, number|boolean|string|number[][]>
function preset(name, values) end
