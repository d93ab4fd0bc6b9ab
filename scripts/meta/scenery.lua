---@meta
--- # Scenery and sound
---
--- Only `hit_stop` affects play. Declaring a name again changes only the fields that are given, which is how a variant
--- restyles its base. [Art and feel](feel.md) is the guide, and covers tweens.

---The list holds its frames, counted from 1. With none, it changes the Aseprite tag of that name.
---@class AnimationFields
---@field [integer] integer
---@field from? integer With `to`, a run of frames in place of the list
---@field to? integer
---@field fps? number The sprite's unless given
---@field loop? boolean `false` stops on the last frame

---@class SpriteFields
---@field file? string The JSON that Aseprite exported with the picture, which gives its frames, size and animations
---@field animations? table<string, AnimationFields>
---@field frames? integer How many the picture holds, from left to right
---@field columns? integer How many are in each row, if there are several rows
---@field spacing? integer Pixels between one frame and the next
---@field margin? integer Pixels between the frames and each edge of the picture
---@field fps? number Frames a second: 10 unless given
---@field size? number|number[] `{ width, height }` as drawn; the body's own size unless given

---Says how to draw a picture wherever it is used: as an animation, or at a size of its own. The picture must divide
---into frames of whole pixels.
---@param image string
---@param fields SpriteFields
function sprite(image, fields) end

---@class LayerFields
---@field image? string|false Scaled to the layer's height, and repeated sideways
---@field color? string Fills the layer, or tints its image
---@field bottom_color? string Makes a gradient
---@field y? number From the top of the screen to its top
---@field bottom? number From the bottom of the screen to its bottom, instead of `y`
---@field height? number The rest of the screen unless given
---@field parallax? number Its share of the scrolling: 0 stands still, and 1 moves with the pipes and the camera
---@field speed? number Pixels a tick to the left, whether or not the world scrolls
---@field over? string Puts it just in front of `"pipes"`, `"bodies"` or another layer
---@field visible? boolean

---A band of scenery across the screen. Layers stand behind the pipes, each in front of the one before. A handler may
---change one that has been declared.
---@param name string
---@param fields LayerFields
function layer(name, fields) end

---@class BurstFields
---@field count? integer Particles: 12 unless given
---@field speed? number Of the fastest, in pixels a tick; they slow to a stop
---@field direction? number Radians, clockwise from the right
---@field spread? number The angle that they fan out over: all round unless given
---@field gravity? number
---@field size? number
---@field spin? number Radians a tick, at most
---@field life_ms? number
---@field scrolls? number 1 drifts away with the pipes
---@field sprite? string Dots unless given
---@field color? string
---@field additive? boolean They glow

---Declares a puff of particles, as in `burst("sparks", { color = "#fc0" })`, or sets one off, as in
---`burst("sparks", bird)` or `burst("sparks", x, y)`. The last 32 show.
---@param name string
---@param fields BurstFields
---@overload fun(name: string, body: Body)
---@overload fun(name: string, x: number, y: number)
function burst(name, fields) end

---Shakes the world.
---@param pixels number How far, at first
---@param ms? number For how long: 300 unless given
function shake(pixels, ms) end

---Shakes every gamepad that can.
---@param strength number From 0 to 1
---@param ms? number For how long: 150 unless given, and at most 5,000
function rumble(strength, ms) end

---Holds play still after this tick. Bodies, animations, timers and `tick` handlers wait. Presses still arrive, and the
---shake, the particles and `game.tick` go on.
---@param ms number
function hit_stop(ms) end

---@class SoundOptions
---@field volume? number From 0 to 1
---@field pitch? number 2 is an octave higher and twice as fast; from 0.125 to 8
---@field pan? number From -1, on the left, to 1

---Plays a WAV, Ogg or MP3 file once.
---@param name string
---@param options? number|SoundOptions A number is the volume
function sound(name, options) end

---@class MusicOptions
---@field volume? number From 0 to 1
---@field fade_ms? number The change takes this long. One piece fades out before the next fades in

---Plays a file over and over, in place of any other. At the top of a script it chooses the music to start with.
---@param name string|false `false` is silence
---@param options? number|MusicOptions A number is the volume
function music(name, options) end
