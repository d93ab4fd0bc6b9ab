-- The window on desktops as people have them: scaled, under Wayland, and with other keyboards.
local t = require "support"
local Window = require "support.window"

local UNSCALED = { PIPIT_SCALE = "" }

local function game(width, height)
  return t.write("main.lua", ('game { size = { %d, %d }, background = "#00ff00" }\n'):format(width, height))
end

t.case("a small game opens at a whole multiple of its size, and a large one as it is", function()
  for _, sizes in ipairs { { 320, 184, 1280 }, { 400, 400, 800 }, { 480, 720, 480 } } do
    t.equal(t.window { game(sizes[1], sizes[2]), env = UNSCALED }:size(), sizes[3])
  end
end)

t.case("the window follows Xft.dpi", function()
  local function prepare(env)
    t.run { "xrdb", "-nocpp", "-merge", t.write("resources", "Xft.dpi: 192\n"), env = env, status = 0 }
  end
  t.equal(t.window { game(600, 400), env = UNSCALED, prepare = prepare }:size(), 1200)
end)

t.case("the window has a least size with either renderer", function()
  for _, renderer in ipairs { "software", "gpu" } do
    local window = t.window { game(600, 400), env = { PIPIT_RENDERER = renderer, LSAN_OPTIONS = "detect_leaks=0" } }
    local hints = t.run { "xprop", "-id", window.id, "WM_NORMAL_HINTS", env = { DISPLAY = window.display } }.stdout
    t.contains(hints, "minimum size: 160 by 160", renderer)
  end
end)

t.case("under Wayland at scale 2 the window is sharp, and opens with room for the panel", function()
  t.run { "mkdir", "-m", 700, "runtime", status = 0 }
  local env = { XDG_RUNTIME_DIR = t.path "runtime", WAYLAND_DISPLAY = "test", SDL_VIDEODRIVER = "wayland",
    PIPIT_RENDERER = "gpu", LSAN_OPTIONS = "detect_leaks=0" }
  -- SDL 2.26 needs a keyboard, which weston has only when it runs in a window.
  t.start { "weston", "--backend=x11-backend.so", "--use-pixman", "--socket=test", "--width=1200", "--height=900",
    "--scale=2", "--no-config", env = { XDG_RUNTIME_DIR = env.XDG_RUNTIME_DIR, DISPLAY = Window.start_display() } }
  t.wait_for("weston", function() return t.exists "runtime/test" end)
  local function size(...)
    t.ok { game(480, 720), "--frames", 10, "--screenshot", "shot.png", env = env, ... }
    return ("%d x %d"):format(t.image "shot.png".width, t.image "shot.png".height)
  end
  t.equal(size "--player", "960 x 1440")
  t.equal(size(), "2048 x 1536")
end)

t.case("the keys for time and volume work on German, French and Spanish keyboards", function()
  -- X's codes for keys, which go by place.
  local EQUALS, OPENING, CLOSING, PAUSE, STOP = "21", "34", "35", "33", "60"
  t.write("main.lua", [[
    game { size = { 600, 400 }, background = "#00ff00", tick_rate = 1 }
    on("tick", function() print("tick " .. game.tick) end)]])
  for layout, minus in pairs { de = "61", fr = "20", es = "61" } do
    local function prepare(env)
      t.run { "xdotool", "key", "shift", env = env } -- its keyboard has a layout only once it has been used
      t.run { "setxkbmap", layout, env = env, status = 0 }
    end
    local window = t.window { "main.lua", prepare = prepare }
    for _, key in ipairs { OPENING, CLOSING } do -- each changes the tag that shows the speed
      local before = window:screenshot():count "#00ff00"
      window:key(key)
      window:wait_for(layout .. " " .. key, function() return window:screenshot():count "#00ff00" ~= before end)
    end
    window:key(minus)
    window:wait_for_stderr "volume 90%"
    window:key(PAUSE, EQUALS)
    window:wait_for_stderr "volume 100%"
    local ticks = select(2, window:stderr():gsub("tick", ""))
    window:key(STOP)
    window:wait_for_stderr("tick " .. ticks + 1)
    window:quit()
  end
end)

t.case("a script with an error opens a window, and plays once it is mended", function()
  t.write("mine/main.lua", 'game { title = "Mended", size = { 300, 200 } }\nrequire "parts.bird"')
  local window = t.window { "mine" }
  window:wait_for_stderr "main.lua:2: no module"
  t.write("mine/parts/bird.lua", "x = = 1")
  window:wait_for_stderr "bird.lua:1:"
  t.write("mine/parts/bird.lua", "")
  window:wait_for("the game", function() return window:title():find "Mended" and window:size() == 300 end)
  t.equal(window:quit().status, 0)
end)

t.case("a window that is closed before the script is mended has failed", function()
  local window = t.window { t.write("main.lua", "x = = 1"), "--no-watch" }
  t.write("main.lua", 'error "second"')
  window:key "F5"
  window:wait_for_stderr "second"
  t.equal(window:quit().status, 1)
  t.matches(t.pipit { "main.lua", status = 1 }.stderr, "^pipit: [^\n]*main.lua:1: second\n$")
end)
