---@meta
--- # Read-outs and plots

---@class ReadoutOptions
---@field unit? string
---@field help? string
---@field decimals? integer By default, fewer for a larger value

---Shows a value in the tuning panel, and offers it to the live graphs. The function runs only while somebody is
---looking, and whatever it writes is undone. The same name again replaces a read-out, and `false` removes it.
---@param name string
---@param value number|string|false|fun(): number|string|boolean|nil
---@param options? ReadoutOptions
function readout(name, value, options) end

---@class PlotOptions
---@field from? number The first x; 0 by default
---@field to? number The last x; 1 by default
---@field x? string What x is called
---@field mark? number|fun(): number? The x to mark
---@field group? string The group of tunables that it follows; by default it comes last

---Plots a function in the tuning panel. The function gives a number, or a table of up to 6 by name, which become
---lines. The same name again replaces a plot, and `false` removes it.
---@param name string
---@param curve false|fun(x: number): number|table<string, number>|nil
---@param options? PlotOptions
function plot(name, curve, options) end
