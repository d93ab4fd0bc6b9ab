---@meta
--- # States, events and actions
---
--- A game is in one state at a time, starting with the first that it declares. An event runs that state's handler, and
--- then those added with `on`. A tick takes these in order: inputs, timers, `tick` handlers, movement, hits, passes and
--- new pipes.

---A state's handlers. Besides these, it may have one for each action and for each event of the script's own. The name
---of a state in place of a function goes to that state. An action's handler returns `false` to turn the press down.
---@class State
---@field round? boolean A round is being played here, for best scores, bots and ghosts
---@field enter? fun(previous: string?)|string
---@field exit? fun(next: string)
---@field tick? fun()|string
---@field hit? fun(body: Body, what: string, other: any)|string Each tick of a contact. See below for `what`
---@field pass? fun(body: Body, pipe: Pipe)|string
---@field release? fun(action: string)|string
---@field pointer? fun(x: number, y: number) The pointer has moved
---@field receive? fun(key: string) Data for `saved` has come from outside
---@field draw? fun() Paints in front. What it changes is undone afterwards
---@field backdrop? fun() The same, behind the pipes and bodies
---@field [string] any

---Declares a state, or with only a name fetches it. A variant reads a handler to wrap it, sets one to replace it, and
---sets `nil` to remove it. The state `"*"` holds what `on` added. A game that declares none has one, `"main"`.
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

---Changes state at once: the present one's `exit` runs, and then the new one's `enter`.
---@param name string
function go(name) end

---Starts a new round: the score, bodies, pipes and timers are as declared again. The script's variables are not.
function reset() end

---Runs the handlers of an event now, with these arguments. While the script loads, it declares the name instead.
---@param name string
---@param ... any
---@return boolean accepted `false` if a handler returned `false`
function event(name, ...) end

---The list holds up to 12 buttons: keys such as `"space"`, `"left"` and `"a"`, `"mouse_left"`, `"touch"`, and a
---gamepad's `"pad_a"` or `"pad_left"`. `"pad2_a"` is the second gamepad's alone. `"shift"`, `"ctrl"` and `"alt"` are
---the key on either side. Other usual names work too, such as `"lshift"`, `"return"`, `"ArrowLeft"` and `"Page Up"`.
---@class ActionOptions
---@field [integer] string
---@field cooldown_ms? number A press that comes sooner than this after the last is dropped
---@field repeats? boolean Holding it presses again at the cooldown's pace

---Declares something that a player can do. A press is an event of the same name. Declaring it again changes only what
---is given.
---@param name string
---@param buttons? ActionOptions
function action(name, buttons) end

---Whether an action's button is down.
---@param name string
---@return boolean
function held(name) end
