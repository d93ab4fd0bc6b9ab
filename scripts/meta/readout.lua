---@meta
--- # Read-outs and plots

---@class ReadoutOptions
---@field unit? string
---@field help? string
---@field decimals? integer By default, fewer for a larger value

---Shows a value in the tuning panel, and offers it to the live graphs. Pipit calls the function only when it needs the
---value, and undoes any change that it makes. Declaring a name again replaces that read-out, and `false` removes it.
---@param name string
---@param value number|string|false|fun(): number|string|boolean|nil
---@param options? ReadoutOptions
function readout(name, value, options) end

---@class PlotOptions
---@field from? number The first x (default 0)
---@field to? number The last x (default 1)
---@field x? string The label of the x axis
---@field mark? number|fun(): number? The x to mark
---@field group? string The group of tunables to show it under (default: after them all)

---Plots a function in the tuning panel. The function returns a number, or a table of up to 6 named numbers for
---several lines. Declaring a name again replaces that plot, and `false` removes it.
---@param name string
---@param curve false|fun(x: number): number|table<string, number>|nil
---@param options? PlotOptions
function plot(name, curve, options) end
