-- An exported program, in a real window.
local t = require "support"
local exports = require "support.exports"

local COUNTER = [[
game { title = "Count", size = { 300, 300 } }
local step = tunable("step", 1)
local total = saved "total" or 0
print("total", total)
action("add", { "space" })
on("add", function() total = total + step; save("total", total); print("now", total) end)
]]

local function add_once(window, total)
  window:key "space"
  window:wait_for_stderr("now\t" .. total)
  window:quit()
end

t.case("it has the game's title, its values, and the saves that the game had", function()
  t.write("count/main.lua", COUNTER)
  add_once(t.window { "count" }, 1)
  local window = t.window { program = exports.program("count", "--set", "step=10") }
  t.equal(window:title(), "Count")
  add_once(window, 11)
  t.run { "mv", "count", "moved", status = 0 }
  t.edit("moved/main.lua", '"step", 1', '"step", 100')
  local program = exports.program("moved", "--studio")
  t.run { "rm", "-r", "moved", status = 0 }
  window = t.window { program = program }
  t.contains(window:title(), "Tab to tune")
  add_once(window, 111)
end)

t.case("it takes --frames, and plays and draws as the game does in Pipit", function()
  local function last_frame(command)
    local options = { "--frames", 40, "--uncapped", "--seed", 3, "--screenshot", "last.png" }
    command.env, command.status = { SDL_VIDEODRIVER = "dummy" }, 0
    t.equal(t.run(table.move(options, 1, #options, #command + 1, command)).stderr, "")
    return t.read "last.png"
  end
  for _, game in ipairs { "night", "doodle", "lessons/jump" } do
    t.truthy(last_frame { exports.program(game) } == last_frame { t.build .. "/pipit", game, "--player" }, game)
  end
end)
