---@meta
--- # Timers
---
--- A timer's `what` is an event to send, a state to go to, or a function to call. Any further arguments are passed on.
--- Times are in game time, rounded up to whole ticks. Timers survive a reload, and `reset` stops them all.

---Starts a timer that fires once, after `ms` milliseconds.
---@param ms number
---@param what string|function
---@param ... any
function after(ms, what, ...) end

---Starts a timer that fires every `ms` milliseconds.
---@param ms number
---@param what string|function
---@param ... any
function every(ms, what, ...) end

---Pauses a timer's function, or any other coroutine, while the game keeps running.
---@param ms? number How long to wait (default: one tick)
function wait(ms) end

---Stops every timer with that name or function, even one that is paused in `wait`.
---@param what string|function
function cancel(what) end
