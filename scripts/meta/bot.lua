---@meta
--- # Bots

---@class Skill
---@field name string `"novice"`, `"average"`, `"expert"` or `"perfect"`
---@field error_ms number Pipit delays each of the policy's decisions by about this much
---@field reaction_ms number How long the bot should take to notice something new. The policy must apply this itself
---@field recovery_ms number Pipit keeps taps at least this far apart

---Declares a *policy*: the function that plays this game for bots. A Flappy game needs none. Pipit calls it before
---each tick, and undoes any change that it makes. It returns the actions to tap, a table of those to hold, or both:
---`return "jump", { left = ball.x < hero.x }`.
---@param policy (fun(skill: Skill): ...)|nil `nil` removes a base's policy
function bot(policy) end
