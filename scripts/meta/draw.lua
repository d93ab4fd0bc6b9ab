---@meta
--- # Drawing
---
--- These work in a `draw` handler, which paints over everything, and in a `backdrop` handler, which paints behind the
--- pipes and bodies. The last argument is a colour, a table of options, or nothing. One frame can draw
--- 500,000 shapes, a million points and 1 MB of text, in pieces of up to 10,000 bytes.

---@class DrawStyle
---@field color? string The default is white
---@field opacity? number From 0 to 1
---@field additive? boolean Adds its colour to what is behind it, so that it glows
---@field world? boolean Use world positions, which move with the camera and the shake, instead of screen positions

---@class ShapeStyle: DrawStyle
---@field thickness? number Draws only an outline this thick; for a line, its width (default 2)

---@class RectStyle: ShapeStyle
---@field radius? number Rounds the corners
---@field bottom_color? string Makes a gradient

---@class TextStyle: DrawStyle
---@field size? number The default is 20
---@field font? "plain"|"bold"|"display"|"mono"|string One of Pipit's, or a `.ttf` or `.otf` file of the game's own
---@field align? "left"|"centre"|"right"
---@field outline? string A colour to draw around the letters
---@field width? number Longer lines are broken between words, or inside one that is too long

---@class ImageStyle: DrawStyle
---@field width? number With only one of `width` and `height`, the picture keeps its shape
---@field height? number
---@field scale? number
---@field angle? number Radians, clockwise
---@field frame? integer Which frame of a `sprite`, counted from 1. Without it the animation plays
---@field animation? string One of the `sprite`'s animations, timed from the start of the game
---@field source? number[] `{ x, y, width, height }`: draws only that part of the picture
---@field flip_x? boolean
---@field flip_y? boolean
---@field slice? number Nine-slice scaling: corners this many pixels wide in the picture are not stretched
---@field corner? number How wide those corners are drawn (default: `slice`)

---@class GroupStyle
---@field x? number Where the group's (0, 0) goes
---@field y? number
---@field angle? number Radians, clockwise. Letters stay upright, and a gradient becomes its top colour
---@field scale? number
---@field opacity? number Applies to each thing in the group separately
---@field additive? boolean
---@field world? boolean

draw = {}

---Draws a rectangle whose top left corner is at `x`, `y`.
---@param x number
---@param y number
---@param width number
---@param height number
---@param style? string|RectStyle
function draw.rect(x, y, width, height, style) end

---Draws a circle whose centre is at `x`, `y`.
---@param x number
---@param y number
---@param radius number
---@param style? string|ShapeStyle
function draw.circle(x, y, radius, style) end

---Draws a line through any number of points, with round ends.
---@param points number[] `{ x1, y1, x2, y2, ... }`
---@param style? string|ShapeStyle
function draw.line(points, style) end

---Draws a polygon. Its edges must not cross.
---@param points number[] `{ x1, y1, x2, y2, ... }`
---@param style? string|ShapeStyle
function draw.polygon(points, style) end

---Draws text in any language. `y` is the middle of its first line, and `"\n"` starts another.
---@param text string|number
---@param x number
---@param y number
---@param style? string|TextStyle
function draw.text(text, x, y, style) end

---Draws a picture centred on `x`, `y`. It has the size that `sprite` gave it, or else its own. `color` tints it.
---@param name string
---@param x number
---@param y number
---@param style? string|ImageStyle
function draw.image(name, x, y, style) end

---Moves, turns, scales and fades all that a function draws. Groups may be inside one another.
---@param style GroupStyle
---@param paint fun()
function draw.group(style, paint) end

---Returns the size at which `draw.text` would draw the text.
---@param text string|number
---@param style? TextStyle
---@return number width
---@return number height
function draw.measure(text, style) end

---Returns where a body is drawn in this frame, which may be between two ticks. Use it to draw something on a body.
---@param body Body
---@return number x
---@return number y
function draw.position(body) end
