---@meta
--- # Behaviours

---@class BehaviourState
---@field enter? fun(body: Body, previous: string?) `previous` is `nil` the first time
---@field update? fun(body: Body, ms: number, previous: string?) Called each tick. `ms` is the time in this state

---Gives each body of a kind a state machine of its own, which runs every tick unless the body is `frozen`. Set the
---body's `state` field to change state. It also gains the fields `state_ms` and `previous_state`.
---@param kind Body|string A kind or a body, or its name
---@param first string The state that each body starts in
---@param states table<string, BehaviourState>
function behaviour(kind, first, states) end
