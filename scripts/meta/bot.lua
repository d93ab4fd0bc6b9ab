---@meta
--- # Bots

---@class Skill
---@field name string `"novice"`, `"average"`, `"expert"` or `"perfect"`
---@field error_ms number Pipit makes each of the policy's decisions late by about this much
---@field reaction_ms number How long the bot should take to notice something new; this is up to the policy
---@field recovery_ms number Pipit keeps taps at least this far apart

---Says how bots play this game. A game of pipes and one flap needs none. The policy runs before each tick, and whatever
---it writes is undone. It returns the names of actions to tap, a table of those to hold, or both:
---`return "jump", { left = ball.x < hero.x }`.
---@param policy (fun(skill: Skill): ...)|nil `nil` removes a base's policy
function bot(policy) end
