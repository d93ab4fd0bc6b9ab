-- The level editor's screen. A script cannot touch files, so opening, saving and sharing are requests to the window,
-- which answers with data.
local document = require "document"
local format = require "format"
local look = require "look"
local pieces = require "pieces"
local play = require "play"
local round = require "round"
local screen = require "screen"
local tools = require "tools"
local verdict = require "verdict"

local editor = {}

local BUTTON, PITCH, LEFT = 76, 81, 13

local tool = "ground"

-- The window presses these for Ctrl+Z, Ctrl+Shift+Z, Ctrl+S and Ctrl+O.
for _, name in ipairs { "undo", "redo", "save", "open" } do action(name, {}) end

local function level() return document.level() end

-- A level with no name of its own goes by that of its file.
local function title()
  local file = saved("@file", {})
  return level().name == "" and file.id == document.id() and format.as_name(file.stem) or level().name
end

local function open(id, opened)
  local resumed = document.open(id, opened)
  if opened and document.outdated() then
    screen.say "Your unsaved work is back, but the file has changed since. Ctrl+Z shows the file"
  elseif resumed then
    screen.say "Your unsaved work is back"
  end
  go "editing"
end

-- Work that has no file is found again by the id that it was last opened under.
local function open_without_file(id, opened)
  save("last draft", id)
  open(id, opened)
end

-- Goes on with whatever was being edited.
function editor.resume()
  if document.id() == "" then open(saved("last draft", "untitled"), nil) else go "editing" end
end

-- Opens the file that the window has offered. Gives the problem if there is one.
function editor.open_file()
  local file = saved "@file"
  if not file.id then return editor.resume() end
  if not file.exists then return open(file.id, nil) end
  local read, problem = format.read(file.level, file.name)
  if not read then return problem end
  open(file.id, read)
end

local function receive_file()
  local file = saved "@file"
  if not file.id then return open_without_file("untitled", nil) end
  if not file.saved then return editor.open_file() end
  document.saved_as(file.id, format.read_draft(file.level))
  screen.say("Saved as " .. file.name)
end

-- Commands.

local function needing_chick(command)
  return function()
    if pieces.count(level().pieces, "chick") == 0 then return screen.refuse "The level needs a chick first" end
    command()
  end
end

local function travel(direction)
  return function()
    tools.cancel()
    document.travel(direction)
  end
end

local undo, redo = travel(-1), travel(1)
local test = needing_chick(function() play.test(level()) end)

local function paper_number()
  for index, name in ipairs(look.PAPERS) do
    if name == level().background then return index end
  end
end

local share = needing_chick(function()
  if not paper_number() then screen.say "The code does not hold your picture, so others will see plain paper" end
  send("share", format.data(pieces.with(level(), { name = title() })))
end)

local save_file = needing_chick(function()
  send("save", { id = document.id(), name = level().name:lower(), text = format.text(level()),
    outdated = document.outdated() })
end)

local function rename() send("rename", { name = title() }) end
local function choose_file() send "open" end
local function clear() document.change { pieces = {}, hint = {}, solution = {} } end

local function next_paper()
  document.change { background = look.PAPERS[(paper_number() or 0) % #look.PAPERS + 1] }
end

-- Buttons.

local function tool_button(name, slot, y, face)
  return pieces.with({ LEFT + (slot - 1) * PITCH, y, BUTTON, BUTTON, lit = tool == name, tip = tools[name].help,
    run = function() tool = name end }, face)
end

local function palette_face(kind)
  local columns, rows = table.unpack(kind.size)
  local piece = pieces.new(kind.name, 1, 1, math.min(columns, 2), math.min(rows, 2))
  local scale = kind.name == "hole" and 0.38 or columns * rows == 1 and 0.85 or 0.5
  return { paint = function(x, y) look.small_piece(piece, x, y - (kind.name == "chick" and 2 or 0), scale) end }
end

local function command(slot, y, icon, run, tip, disabled)
  return { LEFT + (slot - 1) * PITCH, y, BUTTON, BUTTON, icon = icon, run = run, tip = tip, disabled = disabled }
end

local function list_buttons()
  local list = {
    command(1, 12, "menu", function() go "menu" end, "Back to the levels. Your work is kept"),
    { LEFT + 4.5 * PITCH, 12, BUTTON, BUTTON, label = "Aa", run = rename, tip = "Name the level" },
    command(2.5, 12, "open", choose_file, "Open a level (Ctrl+O)"),
    command(3.5, 12, "save", save_file, "Save (Ctrl+S)"),
    command(4.5, 12, "share", share, "Share it as text and as a QR code"),
    command(7, 12, "undo", undo, "Undo (Ctrl+Z)", not document.can_undo()),
    command(8, 12, "redo", redo, "Redo (Ctrl+Shift+Z)", not document.can_redo()),
    command(9, 12, "clear", clear, "Clear the page"),
    command(6, 1248, "paper", next_paper, "Change the paper, or drop a picture on the window"),
    { LEFT + 6 * PITCH + 20, 1248, 2 * PITCH + BUTTON - 20, BUTTON, icon = "play", label = "Play", run = test,
      tip = "Play-test (Space)" },
  }
  for slot, kind in ipairs(pieces.KINDS) do list[#list + 1] = tool_button(kind.name, slot, 1165, palette_face(kind)) end
  for slot, name in ipairs { "move", "erase", "flip_x", "flip_y", "hint" } do
    list[#list + 1] = tool_button(name, slot, 1248, { icon = name })
  end
  return list
end

-- Painting.

local function standing()
  if pieces.count(level().pieces, "chick") == 0 then return "needs a chick" end
  if #level().solution == 0 then return "not solved yet" end
  local wins = verdict.of(level())
  if wins == nil then return "trying its solution" end
  return wins and "its solution wins" or "its solution no longer wins", wins and look.GOOD or look.BAD
end

local function paint(hovered)
  tools[tool].show(game.pointer_x, game.pointer_y)
  look.bars()
  if hovered then return look.fitted_text(hovered.tip, 375, 118, 26, 720) end
  local name = title() ~= "" and title() or "Untitled"
  local news, color = standing()
  look.fitted_text(name .. (document.unsaved() and " (unsaved): " or ": ") .. news, 375, 118, 26, 720, color)
end

local function backdrop()
  look.paper(level().background)
  tools.show_occupied()
  for _, piece in ipairs(level().pieces) do look.piece(piece) end
  look.dashes(level().hint, "#2f6fd099")
end

-- The state.

local function use(part)
  return function(x, y)
    if tools[tool][part] then tools[tool][part](x, y) end
    if part == "up" then tools.cancel() end
  end
end

local PARTS = { buttons = list_buttons, paint = paint, down = use "down", drag = use "drag", up = use "up" }

screen.state("editing", PARTS, {
  enter = function()
    reset()
    tools.cancel()
    verdict.stop_waiting()
    send("editing", true)
  end,
  exit = function() send("editing", false) end,
  tick = function() verdict.seek(level()) end,
  backdrop = backdrop,
  erase = function()
    tools.cancel()
    tools.erase.down(game.pointer_x, game.pointer_y)
  end,
  confirm = test, retry = test, undo = undo, redo = redo, save = save_file, open = choose_file,
})

-- From the playing screens.

on("edit_copy", function(original)
  open_without_file("copy " .. format.digest(format.text(original)), original)
end)

on("solved", function() document.change { solution = round.line() } end)

-- From the window.

local RECEIVE = {
  ["@file"] = receive_file,
  ["@level"] = play.open_given,
  ["@foresee"] = function()
    if game.state == "editing" then play.test(level()) end
    play.watch()
  end,
  ["@dropped"] = function() document.change { background = saved "@dropped" } end,
  ["@name"] = function() document.change { name = format.as_name(saved "@name") } end,
}

on("receive", function(key)
  local problem = RECEIVE[key] and RECEIVE[key]()
  if problem then screen.refuse(problem) end
end)

return editor
