---@meta
--- # Tunables
---
--- From the weakest to the strongest, a value comes from its default, a variant, a `--mod`, a preset, and `--set` or a
--- slider.

---@class TunableOptions
---@field min? number Bounds the slider, but not `--set`
---@field max? number
---@field step? number
---@field unit? string
---@field help? string
---@field choices? string[] What a string may be
---@field narrows? boolean This switch keeps each gap within reach of the last, so `sweep` says how much that hides

---Declares a value for the panel and `--set`, and gives what it is now. With only a name, it fetches a base's value.
---@param name string
---@param default? number|boolean|string
---@param options? TunableOptions
---@return any
function tunable(name, default, options) end

---Puts the tunables that follow it in this file under one heading. With `{ folded = true }` it starts closed.
---@param name string
---@param options? { folded: boolean }
function group(name, options) end

---Names a set of values, for the panel and `--preset`.
---@param name string
---@param values table<string, number|boolean|string>
function preset(name, values) end
