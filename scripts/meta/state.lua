---@meta
--- # States, events and actions
---
--- A game is in one state at a time, starting with the first that it declares. When an event happens, Pipit calls that
--- state's handler for it, and then any that were added with `on`. Each tick does these in order: inputs, timers,
--- `tick` handlers, movement, `hit` handlers, `pass` handlers and new pipes.

---A state's handlers. A state can also have a handler for each action, and for each of the script's own events. Where a
---handler is the name of a state, the event goes to that state. An action's handler can return `false` to reject the
---press.
---@class State
---@field round? boolean Marks a state in which a round is played. Best scores, bots and ghosts need one
---@field enter? fun(previous: string?)|string The game has entered this state
---@field exit? fun(next: string) The game is leaving it
---@field tick? fun()|string Called once in each tick
---@field hit? fun(body: Body, what: string, other: any)|string Called in each tick that `body` touches something
---@field pass? fun(body: Body, pipe: Pipe)|string A player has passed a pipe
---@field release? fun(action: string)|string An action's button was released
---@field pointer? fun(x: number, y: number) The pointer has moved
---@field receive? fun(key: string) New data has arrived, which `saved(key)` returns
---@field draw? fun() Draws in front of everything. Pipit undoes any change that it makes to the game
---@field backdrop? fun() The same, behind the pipes and bodies
---@field [string] any

---Declares a state, or with only a name fetches it. It returns the state's table of handlers, in which a variant can
---wrap a handler, replace it, or set it to `nil`. The state `"*"` holds the handlers that `on` added. A game that
---declares no state has one, named `"main"`.
---
---In a `hit` handler, `what` is `"floor"`, `"ceiling"`, `"wall"`, `"pipe"` or the kind of the other body.
---
---```lua
---local playing = state "playing"
---local crash = playing.hit
---function playing.hit(body, what, other)
---  if what ~= "pipe" then crash(body, what, other) end
---end
---```
---@param name string
---@param handlers? State
---@return table<string, any>
function state(name, handlers) end

---Adds a handler in every state, for an action, one of the events above or one of the script's own.
---@param name string
---@param handler function|string
function on(name, handler) end

---Changes state at once: the current one's `exit` runs, and then the new one's `enter`.
---@param name string
function go(name) end

---Starts a new round: puts the score, bodies, pipes and timers back as declared. The script's variables do not change.
function reset() end

---Calls the handlers of an event now, with these arguments. Outside a handler, it only declares the event's name.
---@param name string
---@param ... any
---@return boolean accepted `false` if a handler returned `false`
function event(name, ...) end

---The list holds up to 12 buttons: keys such as `"space"`, `"left"` and `"a"`, `"mouse_left"`, `"touch"`, and a
---gamepad's `"pad_a"` or `"pad_left"`. `"pad2_a"` is only on the second gamepad. `"shift"`, `"ctrl"` and `"alt"` mean
---the key on either side. Other usual names work too, such as `"lshift"`, `"return"`, `"ArrowLeft"` and `"Page Up"`.
---@class ActionOptions
---@field [integer] string
---@field cooldown_ms? number A press that comes sooner than this after the last is dropped
---@field repeats? boolean Holding the button repeats the press every `cooldown_ms`

---Declares something that a player can do, and its buttons. Pressing one sends an event with the action's name.
---Declaring the action again changes only the options that you pass.
---@param name string
---@param buttons? ActionOptions
function action(name, buttons) end

---Returns whether one of an action's buttons is down.
---@param name string
---@return boolean
function held(name) end
