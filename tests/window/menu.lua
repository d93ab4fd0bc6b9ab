-- The game menu, and copying and pasting share codes.
local t = require "support"
local mods = require "support.mods"

local function wait_for_title(window, title)
  window:wait_for("the title " .. title, function() return window:title():find(title, 1, true) end)
end

local function wait_for_code(window)
  return window:wait_for("a QR picture", function()
    window:screenshot "card.png"
    return t.run { "zbarimg", "--quiet", "--raw", "--nodbus", "card.png" }.stdout:match "pipit1%-%w+"
  end)
end

t.case("keys and the pointer choose games, and the user's own are remembered", function()
  t.write("elsewhere/mine.lua", 'extends "flappy" game { title = "Mine" }')
  t.ok { "elsewhere/mine.lua", "--frames", 1, env = { SDL_VIDEODRIVER = "dummy" } }
  local games = t.json { "list" }.games
  t.equal(games[#games].title, "Mine")
  local window = t.window { games[1].name }
  window:key("Escape", "Right", "Return")
  wait_for_title(window, games[2].title)
  window:key("Escape", "End", "Return")
  wait_for_title(window, "Mine")
  window:key("Escape", "Home")
  window:wait_for("a click on the first card", function()
    window:click(80, 150)
    return window:title():find(games[1].title, 1, true)
  end)
end)

t.case("the game gets none of the menu's keys", function()
  local window = t.window { "flappy", "--record", "run.json" }
  window:key("Escape", "Up", "Down", "Escape")
  window:quit()
  t.equal(t.json { "replay", "run.json", "--verify" }.state, "ready")
end)

t.case("Ctrl+C shows a code that a camera can read, and Ctrl+V plays it", function()
  local window = t.window { "flappy", "--seed", 9, "--set", "gravity=0.3" }
  window:key "ctrl+c"
  local code = wait_for_code(window)
  t.equal(mods.hash(code), mods.hash("flappy", "--seed", 9, "--set", "gravity=0.3"))
  window:key("Escape", "Escape", "Home", "Return")
  wait_for_title(window, t.json { "list" }.games[1].title)
  window:key "ctrl+v"
  wait_for_title(window, "Flappy")
  window:key "ctrl+c"
  t.equal(wait_for_code(window), code)
end)

t.case("a game with its own picture, and an empty clipboard, say why not", function()
  t.write("bird.png", t.read(t.root .. "/assets/night/bird.png"))
  local window = t.window { t.write("own.lua", 'extends "flappy"') }
  window:key "ctrl+v"
  window:wait_for_stderr "not a share code"
  window:key "ctrl+c"
  window:wait_for_stderr "pipit export"
end)

t.case("New starts a variant with the present values, among the user's own games", function()
  local window = t.window { "flappy", "--set", "gravity=0.3" }
  window:key "Escape"
  window:click(198, 26)
  wait_for_title(window, "my-flappy")
  t.equal(mods.hash "my-flappy", mods.hash("flappy", "--set", "gravity=0.3"))
end)
