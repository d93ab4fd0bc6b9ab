---@meta
--- # Timers
---
--- A timer sends an event, goes to a state or runs a function, with any further arguments. Times are game time, and
--- round up to whole ticks. Timers go on through a reload, and `reset` stops them all.

---Does it once.
---@param ms number
---@param what string|function
---@param ... any
function after(ms, what, ...) end

---Does it again and again.
---@param ms number
---@param what string|function
---@param ... any
function every(ms, what, ...) end

---Pauses a timer's function, or any other coroutine, while the game goes on.
---@param ms? number One tick unless given
function wait(ms) end

---Stops every timer of that name or function, even one that is waiting.
---@param what string|function
function cancel(what) end
