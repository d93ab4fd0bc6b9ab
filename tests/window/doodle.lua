-- Doodle's editor and game in the real window, with real mouse events.
local t = require "support"

local LEVELS = "data/pipit/levels/"
local PALETTE = { chick = 1, hole = 2, ground = 3, wall = 4, ramp = 5 }

--- The window, with `click` and `drag` in the game's own coordinates.
local function open(arguments)
  local window = t.window(arguments)
  local scale = select(2, window:size()) / 1334
  local game = { window = window }
  function game.click(x, y, button) window:click(x * scale, y * scale, button) end
  function game.choose(kind) game.click(PALETTE[kind] * 81 - 30, 1200) end

  function game.drag(...)
    local path = { ... }
    for i, value in ipairs(path) do path[i] = value * scale end
    window:drag(table.unpack(path))
  end

  return game
end

local function kinds_in(file)
  local kinds = {}
  for index, piece in ipairs(t.exists(file) and t.decode(t.read(file)).pieces or {}) do kinds[index] = piece.kind end
  return table.concat(kinds, " ")
end

local function saves()
  local folder = "data/pipit/saves/"
  for _, name in ipairs(t.exists(folder) and t.list(folder) or {}) do
    if name:find "%.json$" then return t.read(folder .. name) end
  end
  return ""
end

t.case("a level is built, saved and shared, and its code is won in another process", function()
  t.write("states.lua", 'on("enter", function() print("now " .. game.state) end)')
  local editor = open { "edit", "mine.json", "--set", "countdown=3" }
  editor.drag(20, 930, 730, 1120)
  editor.choose "chick"
  editor.click(400, 850)
  editor.click(430, 880) -- on top of the first, and so refused
  editor.choose "hole"
  editor.click(375, 425)
  editor.window:key "ctrl+s"
  editor.window:wait_for("the file", function() return kinds_in "mine.json" == "ground chick hole" end)
  t.contains(t.read "mine.json", '{ "kind": "hole", "first": [7, 5], "last": [9, 7], "flip_x": false')
  editor.click(335, 50)
  local code = editor.window:wait_for("a QR picture", function()
    editor.window:screenshot "card.png"
    return t.run { "zbarimg", "--quiet", "--raw", "--nodbus", "card.png" }.stdout:match "pipit%S+"
  end)
  t.equal(editor.window:quit().status, 0)
  t.equal(t.json { "sim", code, "--ticks", 1 }.state, "drawing")

  local player = open { code, "--mod", "states.lua", "--record", "run.json" }
  player.drag(280, 885, 300, 760, 500, 760, 520, 885)
  player.window:wait_for_stderr "now won"
  player.window:quit()
  t.equal(t.json { "replay", "run.json", "--verify" }.state, "won")
end)

t.case("unsaved work survives a crash, and is saved under a name that the user types", function()
  local editor = open { "edit" }
  editor.choose "wall"
  editor.click(100, 500)
  editor.choose "chick"
  editor.click(400, 850)
  editor.window:wait_for("the draft", function() return saves():find "chick" end)
  editor.window.job:signal "KILL"
  editor.window.job:wait().status = 0

  editor = open { "edit" }
  local before = editor.window:screenshot():pixel(5, 5)
  editor.window:key "ctrl+s"
  editor.window:wait_for("the card", function() return editor.window:screenshot():pixel(5, 5) ~= before end)
  editor.window:type "kept"
  editor.window:key "Return"
  editor.window:wait_for("the file", function() return kinds_in(LEVELS .. "kept.json") == "wall chick" end)
end)
