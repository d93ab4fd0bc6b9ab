---@meta
--- # Timers
---
--- A timer names an event or a state, and not a function, so that it outlives a reload. Its arguments are plain data or
--- bodies. Times are game time, and round up to whole ticks.

---Sends an event, or goes to a state, once.
---@param ms number
---@param name string
---@param ... any
function after(ms, name, ...) end

---The same, again and again.
---@param ms number
---@param name string
---@param ... any
function every(ms, name, ...) end

---Stops every timer of that name.
---@param name string
function cancel(name) end
