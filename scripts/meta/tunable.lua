---@meta
--- # Tunables
---
--- From the weakest to the strongest, a value comes from its default, a variant, a `--mod`, a preset, and `--set` or a
--- slider.
---
--- The default decides what kind a tunable is. A string such as `"#ff8800"` with no `choices` is a colour. A list of 2
--- to 12 points from left to right is a curve, and gives a function: after
--- `local gap = tunable("gap", { { 0, 190 }, { 30, 130 } })`, `gap(15)` is 160. It is straight between its points, and
--- level beyond its ends. `--set gap=0:190,30:130` gives it other points.

---@class TunableOptions
---@field label? string What its slider is called, in any words: its name unless given
---@field min? number Bounds the slider or a curve's y, but not `--set`
---@field max? number
---@field step? number
---@field unit? string
---@field help? string
---@field choices? string[] What a string may be
---@field narrows? boolean This switch keeps each gap within reach of the last, so `sweep` says how much that hides

---Declares a value for the panel and `--set`, and gives what it is now. With only a name, it fetches a base's value.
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
