-- A recording or a pack from a stranger reads nothing of the user's.
local t = require "support"

local SHOWS = 'game {} body("box", { x = 20, y = 20, size = 40, sprite = "photo.png" })\n'

local function picture(path, color)
  t.write(path, "")
  t.run { "convert", "-size", "40x40", "xc:" .. color, path, status = 0 }
end

local function shows_red(recording)
  t.pipit { "replay", recording, "--verify", "--screenshot", "last.png" }
  local red = t.exists "last.png" and t.image("last.png"):pixel(20, 20) == "#ff0000"
  os.remove "last.png"
  return red
end

--- A recording of g/, whose script now claims to lie somewhere else.
local function redirected(path)
  local changed = t.read("run.json"):gsub('("path":")[^"]*', function(key) return key .. path end)
  return t.write("changed.json", changed)
end

local function record_own_game(color)
  t.write("g/main.lua", SHOWS)
  picture("g/photo.png", color)
  t.ok { "sim", "g", "--ticks", 1, "--record", "run.json" }
end

t.case("a recording cannot point at another folder's pictures", function()
  record_own_game "blue"
  picture("private/photo.png", "red")
  t.equal(shows_red(redirected "$HERE/private/main.lua"), false)
  t.write("private/main.lua", SHOWS .. "-- another game")
  for _, path in ipairs { "$HERE/private/main.lua", t.path "private/main.lua", "$HERE/g/../private/main.lua",
                          "$PIPIT/scripts/" .. ("../"):rep(12) .. t.path "private/main.lua" } do
    t.equal(shows_red(redirected(path)), false, path)
  end
end)

t.case("one's own recording keeps its pictures after an edit, and so does one that came with its game", function()
  record_own_game "red"
  t.run { "sh", "-c", "mkdir friend && cp -r g run.json friend", status = 0 }
  t.write("g/main.lua", "game {}")
  t.equal({ shows_red "run.json", shows_red "friend/run.json" }, { true, true })
  t.write("friend/g/main.lua", "game {}")
  t.equal(shows_red "friend/run.json", false)
end)

t.case("a script that was changed in a recording gets no picture from beside the real one", function()
  t.write("docs/lone.lua", "game {}")
  t.write("mod/main.lua", "-- nothing")
  picture("docs/photo.png", "red")
  t.ok { "sim", "docs/lone.lua", "--mod", "mod", "--ticks", 1, "--record", "run.json" }
  local recording = t.read "run.json"
  local body = [[body('box', { x = 20, y = 20, size = 40, sprite = 'photo.png' })]]
  for _, text in ipairs { "game {}", "-- nothing" } do
    t.write("changed.json", recording)
    t.edit("changed.json", text, "game {} " .. body)
    t.pipit { "changed.json", "--frames", 1, "--screenshot", "last.png", env = { SDL_VIDEODRIVER = "dummy" } }
    t.equal(t.image("last.png"):count "#ff0000", 0, text)
  end
end)

t.case("a pack finds a picture that was given to the editor only by its whole name, and is told no other", function()
  picture("data/pipit/pictures/photo-0123abcd.png", "red")
  picture("data/pipit/pictures/photo.png", "red")
  local function run(name)
    t.write("g/main.lua", (SHOWS:gsub("photo.png", name)))
    t.run { "cmake", "-E", "tar", "cf", "g.zip", "--format=zip", "g", status = 0 }
    return t.pipit { "sim", "g.zip", "--ticks", 1 }
  end
  t.equal({ run "photo-0123abcd.png".status, run "photo.png".status }, { 0, 1 })
  t.lacks(run "photo-0123abce.png".stderr, "0123abcd")
end)
