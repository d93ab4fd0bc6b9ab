---@meta
--- # Numbers

---Returns a random number, which the game's seed decides. `random()` is from 0 up to 1, `random(n)` is a whole number
---from 1 to `n`, and `random(low, high)` is a whole number from `low` to `high`. `math.random` is the same function.
---`math.randomseed(n)` at the top of a script fixes the seed. Outside a handler, the numbers are the same for every
---seed, so that reloading the script does not change them.
---@param low? integer
---@param high? integer
---@return number
function random(low, high) end

---Returns the value, limited to the range from `low` to `high`.
---@param value number
---@param low number
---@param high number
---@return number
function clamp(value, low, high) end

---Interpolates linearly: returns `from` when `share` is 0, and `to` when it is 1.
---@param from number
---@param to number
---@param share number
---@return number
function lerp(from, to, share) end
