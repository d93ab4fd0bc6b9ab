---@meta
--- # Asking the window

---Asks the window for something that a script may not do itself. Any answer arrives later: Pipit calls the `receive`
---handler with a key, and `saved(key)` returns the answer. With no window, there is no answer.
---[Doodle](doodle.md#what-a-script-may-ask-for) lists the messages.
---@param message "share"|"save"|"open"|"rename"|"editing"|"picture"|"foresee"|"foreseen"
---@param value? any Numbers, strings, booleans and tables of them
function send(message, value) end
