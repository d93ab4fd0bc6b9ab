---@meta
--- # Numbers

---The game's own random numbers, which its seed decides: from 0 up to 1, a whole one from 1 to `low`, or a whole one
---from `low` to `high`. `math.random` is the same function. `math.randomseed(n)` at the top of a script fixes the seed.
---Outside the handlers it gives the same numbers whatever the seed, so that a reload changes nothing.
---@param low? integer
---@param high? integer
---@return number
function random(low, high) end

---Keeps a value between two limits.
---@param value number
---@param low number
---@param high number
---@return number
function clamp(value, low, high) end

---Goes in a straight line from `from`, when `share` is 0, to `to`, when it is 1.
---@param from number
---@param to number
---@param share number
---@return number
function lerp(from, to, share) end
