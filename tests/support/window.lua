-- A real Pipit window on a private X server, driven by xdotool. Coordinates are the window's pixels,
-- and keys have X's names: "space", "F5", "ctrl+s", "bracketleft". There is no window manager.
local Image = require "support.image"
local cases = require "support.cases"
local process = require "support.process"

local Window = {}
Window.__index = Window

local DRAG_STEPS = 8

--- A private X server, until the case ends. Gives its DISPLAY.
function Window.start_display()
  local server = process.start { "Xvfb", "-displayfd", 1, "-screen", 0, "1920x1200x24", "-nolisten", "tcp", "-noreset" }
  return ":" .. process.wait_for("Xvfb", function()
    assert(server:running(), server:stderr())
    return server:stdout():match "(%d+)\n"
  end)
end

local function check_ending(result)
  if result.status > 2 then error(("pipit ended with status %d\n%s"):format(result.status, result.stderr), 0) end
end

--- Starts pipit with a command as for `process.start`, and returns once its window has the focus.
--- `program` in the command names another executable, and `prepare(env)` may set up the display first.
--- The game has its own size unless `env` clears PIPIT_SCALE. A crash at any time fails the case.
function Window.open(arguments)
  local self = setmetatable({ display = Window.start_display() }, Window)
  if arguments.prepare then arguments.prepare { DISPLAY = self.display } end
  local command = { cwd = arguments.cwd, arguments.program or process.executable }
  command.env = { DISPLAY = self.display, PIPIT_SCALE = 1 }
  for name, value in pairs(arguments.env or {}) do command.env[name] = value end
  self.job = process.start(table.move(arguments, 1, #arguments, 2, command))
  cases.defer(function() check_ending(self.job:stop()) end)
  self:wait_for("the window", function()
    local search = { "xdotool", "search", "--onlyvisible", "--pid", self.job.pid, env = command.env }
    self.id = process.run(search).stdout:match "%d+"
    return self.id and pcall(self.focus, self)
  end)
  return self
end

function Window:xdotool(...)
  return process.run { env = { DISPLAY = self.display }, status = 0, "xdotool", ... }.stdout
end

function Window:key(...) self:xdotool("key", ...) end
function Window:key_down(key) self:xdotool("keydown", key) end
function Window:key_up(key) self:xdotool("keyup", key) end
function Window:type(text) self:xdotool("type", "--", text) end
function Window:move(x, y) self:xdotool("mousemove", "--window", self.id, math.floor(x), math.floor(y)) end
function Window:focus() self:xdotool("windowfocus", "--sync", self.id) end
function Window:resize(width, height) self:xdotool("windowsize", "--sync", self.id, width, height) end
function Window:title() return (self:xdotool("getwindowname", self.id):gsub("\n$", "")) end
function Window:stderr() return self.job:stderr() end

function Window:size()
  local width, height = self:xdotool("getwindowgeometry", self.id):match "Geometry: (%d+)x(%d+)"
  return tonumber(width), tonumber(height)
end

--- Takes the focus away, as switching to an editor does.
function Window:blur()
  self:xdotool("windowfocus", self:xdotool("search", "--maxdepth", 0, "--name", ""):match "%d+")
end

--- Buttons are 1 (left, the default), 2 (middle), 3 (right), and 4 and 5 (wheel up and down).
function Window:click(x, y, button)
  self:move(x, y)
  self:xdotool("click", button or 1)
end

--- Drags with the left button through two or more points: `drag(x1, y1, x2, y2, ...)`.
function Window:drag(...)
  local path = { ... }
  self:move(path[1], path[2])
  self:xdotool("mousedown", 1)
  for i = 1, #path - 3, 2 do
    local x, y, to_x, to_y = table.unpack(path, i, i + 3)
    for step = 1, DRAG_STEPS do self:move(x + (to_x - x) * step / DRAG_STEPS, y + (to_y - y) * step / DRAG_STEPS) end
  end
  self:xdotool("mouseup", 1)
end

--- Saves what the window shows as a PNG, and returns it as an image.
function Window:screenshot(path)
  path = path or "screenshot.png"
  process.run { "import", "-silent", "-window", self.id, path, env = { DISPLAY = self.display }, status = 0 }
  return Image.read(path)
end

--- As `process.wait_for`, but fails at once if pipit ends, and shows what it said.
function Window:wait_for(what, condition, seconds)
  local ok, value = pcall(process.wait_for, what, function()
    local running = self.job:running()
    return condition() or not running and error("pipit ended while the test waited for " .. what, 0)
  end, seconds)
  return ok and value or error(("%s\n%s"):format(value, self:stderr()), 0)
end

function Window:wait_for_stderr(text)
  self:wait_for(("%q on stderr"):format(text), function() return self:stderr():find(text, 1, true) end)
end

--- Quits with Ctrl+Q, and returns the result.
function Window:quit()
  self:key "ctrl+q"
  return self.job:wait()
end

return Window
