---@meta
--- # Drawing
---
--- These work in a `draw` handler, which paints over everything, and in a `backdrop` handler, which paints behind the
--- pipes and bodies. The last argument is a colour, a table of options, or nothing. One frame can draw
--- 500,000 shapes, a million points and 1 MB of text, in pieces of up to 10,000 bytes.

---@class DrawStyle
---@field color? string White unless given
---@field opacity? number From 0 to 1
---@field additive? boolean Its light is added to what is behind it, so it glows
---@field world? boolean Positions are the world's, and so follow the camera and the shake, rather than the screen's

---@class ShapeStyle: DrawStyle
---@field thickness? number Draws only an outline this thick; for a line, its width (2)

---@class RectStyle: ShapeStyle
---@field radius? number Rounds the corners
---@field bottom_color? string Makes a gradient

---@class TextStyle: DrawStyle
---@field size? number 20 unless given
---@field font? "plain"|"bold"|"display"|"mono"|string One of Pipit's, or a `.ttf` or `.otf` file of the game's own
---@field align? "left"|"centre"|"right"
---@field outline? string A colour to draw round the letters
---@field width? number Longer lines are broken between words, or inside one that is too long

---@class ImageStyle: DrawStyle
---@field width? number With only one of `width` and `height`, the picture keeps its shape
---@field height? number
---@field scale? number
---@field angle? number Radians, clockwise
---@field frame? integer Of a `sprite`, from 1. Without it the animation plays
---@field animation? string One of the `sprite`'s, timed from the start of the game
---@field source? number[] `{ x, y, width, height }`: draws only that part of the picture
---@field flip_x? boolean
---@field flip_y? boolean
---@field slice? number Stretches it as a panel, but not its corners, which are this many of the picture's pixels wide
---@field corner? number How wide those corners are drawn; the same as `slice` unless given

---@class GroupStyle
---@field x? number Where the group's (0, 0) goes
---@field y? number
---@field angle? number Radians, clockwise. Letters stay upright, and a gradient becomes its top colour
---@field scale? number
---@field opacity? number Of each thing in it
---@field additive? boolean
---@field world? boolean

draw = {}

---A rectangle, from its top left corner.
---@param x number
---@param y number
---@param width number
---@param height number
---@param style? string|RectStyle
function draw.rect(x, y, width, height, style) end

---A circle, round its centre.
---@param x number
---@param y number
---@param radius number
---@param style? string|ShapeStyle
function draw.circle(x, y, radius, style) end

---A line through any number of points, with round ends.
---@param points number[] `{ x1, y1, x2, y2, ... }`
---@param style? string|ShapeStyle
function draw.line(points, style) end

---A shape whose edge does not cross itself.
---@param points number[] `{ x1, y1, x2, y2, ... }`
---@param style? string|ShapeStyle
function draw.polygon(points, style) end

---Text in any language. `y` is the middle of its first line, and `"\n"` starts another.
---@param text string|number
---@param x number
---@param y number
---@param style? string|TextStyle
function draw.text(text, x, y, style) end

---A picture, round its centre. It has the size that `sprite` gave it, or else its own. `color` tints it.
---@param name string
---@param x number
---@param y number
---@param style? string|ImageStyle
function draw.image(name, x, y, style) end

---Moves, turns, scales and fades all that a function draws. Groups may be inside one another.
---@param style GroupStyle
---@param paint fun()
function draw.group(style, paint) end

---How much room `draw.text` would take.
---@param text string|number
---@param style? TextStyle
---@return number width
---@return number height
function draw.measure(text, style) end

---Where a body is drawn in this frame, which may fall between two ticks. Use it for whatever must stay with the body.
---@param body Body
---@return number x
---@return number y
function draw.position(body) end
