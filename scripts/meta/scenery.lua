---@meta
--- # Scenery and sound
---
--- Apart from `hit_stop`, these affect only what is seen and heard. Declaring a name again changes only the fields that
--- you pass, which is how a variant restyles its base. [Art and feel](feel.md) is the guide, and covers tweens.

---An animation is a list of frames, counted from 1, with these options. If it has no frames, the options apply to the
---Aseprite tag of the same name.
---@class AnimationFields
---@field [integer] integer
---@field from? integer With `to`, a range of frames to use instead of the list
---@field to? integer
---@field fps? number Frames per second (default: the sprite's)
---@field loop? boolean `false` stops on the last frame

---@class SpriteFields
---@field file? string The JSON that Aseprite exported with the picture, which gives its frames, size and animations
---@field animations? table<string, AnimationFields>
---@field frames? integer How many frames the picture holds, from left to right
---@field columns? integer How many are in each row, if there are several rows
---@field spacing? integer Pixels between one frame and the next
---@field margin? integer Pixels between the frames and each edge of the picture
---@field fps? number Frames per second (default 10)
---@field size? number|number[] `{ width, height }` as drawn (default: the body's size)

---Says how to draw a picture wherever it is used: as an animation, or at a size of its own. The picture must divide
---into frames of whole pixels.
---@param image string
---@param fields SpriteFields
function sprite(image, fields) end

---@class LayerFields
---@field image? string|false Scaled to the layer's height, and repeated sideways
---@field color? string Fills the layer, or tints its image
---@field bottom_color? string Makes a gradient
---@field y? number The distance from the top of the screen to the layer's top
---@field bottom? number The distance from the bottom of the screen to the layer's bottom, instead of `y`
---@field height? number The default is the rest of the screen
---@field parallax? number How much it scrolls: 0 stands still, and 1 moves with the pipes and the camera
---@field speed? number Moves it left by this many pixels per tick, whether or not the world scrolls
---@field over? string Puts it just in front of `"pipes"`, `"bodies"` or another layer
---@field visible? boolean

---Declares a band of scenery across the screen. Layers are drawn behind the pipes, each in front of the one before. A
---handler can call this to change a layer that has been declared.
---@param name string
---@param fields LayerFields
function layer(name, fields) end

---@class BurstFields
---@field count? integer How many particles (default 12)
---@field speed? number The speed of the fastest particle, in pixels per tick. They slow to a stop
---@field direction? number Radians, clockwise from the right
---@field spread? number The angle that they fan out over (default: a full circle)
---@field gravity? number
---@field size? number
---@field spin? number The fastest that a particle turns, in radians per tick
---@field life_ms? number
---@field scrolls? number 1 moves the particles along with the pipes
---@field sprite? string A picture for each particle (default: a dot)
---@field color? string
---@field additive? boolean They glow

---Declares a puff of particles, as in `burst("sparks", { color = "#fc0" })`, or shows one, as in
---`burst("sparks", bird)` or `burst("sparks", x, y)`. Only the latest 32 bursts are drawn.
---@param name string
---@param fields BurstFields
---@overload fun(name: string, body: Body)
---@overload fun(name: string, x: number, y: number)
function burst(name, fields) end

---Shakes the screen.
---@param pixels number How far, at first
---@param ms? number For how long (default 300)
function shake(pixels, ms) end

---Vibrates every gamepad that supports it.
---@param strength number From 0 to 1
---@param ms? number For how long, up to 5,000 (default 150)
function rumble(strength, ms) end

---Freezes the game for `ms` milliseconds after this tick. Bodies, animations, timers and `tick` handlers stop. Presses
---still arrive, and the shake, the particles and `game.tick` continue.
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

---Plays a file in a loop, replacing any other music. Outside a handler, it sets the music that the game starts with.
---@param name string|false `false` is silence
---@param options? number|MusicOptions A number is the volume
function music(name, options) end
