-- The Windows program in a real window.
local t = require "support"

-- Each case has a display of its own, and Wine keeps to the first that it saw.
local function stop_wine()
  t.run { "wineserver", "--kill" }
  t.run { "wineserver", "--wait" }
end

local function set_dots_an_inch(dots)
  t.run { "wine", "reg", "add", [[HKCU\Control Panel\Desktop]], "/v", "LogPixels", "/t", "REG_DWORD", "/d", dots, "/f",
          status = 0 }
  t.run { "wineserver", "--wait" }
end

t.case("an edit is taken up by F5, and Ctrl+S writes a value back, in a folder with any name", function()
  t.defer(stop_wine)
  local script = t.write("Mes jeux é/小鳥.lua", t.read(t.root .. "/scripts/flappy.lua"):gsub("\n", "\r\n"))
  local window = t.window { script, "--no-watch", "--set", "jump=-9.5" }
  window:key "space"
  t.edit(script, '"gravity", 0.42', '"gravity", 0.6')
  window:key "F5"
  window:wait_for_stderr "gravity 0.42 → 0.6"
  local edited = t.read(script)
  window:key("Tab", "ctrl+s")
  window:wait_for("the value to be saved", function() return t.read(script) ~= edited end)
  t.equal(t.read(script), (edited:gsub('"jump", %-7.6', '"jump", -9.5')))
  window:screenshot()
  t.equal(window:quit().status, 0)
  t.equal(t.list "Mes jeux é", { "小鳥.lua" })
end)

t.case("at 200% the window has twice the pixels, and Windows does not stretch them", function()
  t.defer(function() set_dots_an_inch(96) end)
  t.defer(stop_wine)
  set_dots_an_inch(192)
  t.write("game.lua", [[
    game { size = { 500, 500 }, background = "#000000" }
    body("line", { x = 100.25, y = 250, size = { 0.5, 500 }, color = "#ffffff" })]])
  local window = t.window { "game.lua", env = { PIPIT_SCALE = "" } }
  t.equal({ window:size() }, { 1000, 1000 })
  window:wait_for("a line one pixel wide", function()
    local image = window:screenshot()
    return image:pixel(200, 500) == "#ffffff" and image:pixel(201, 500) == "#000000"
  end, 20)
  t.equal(window:quit().status, 0)
end)
