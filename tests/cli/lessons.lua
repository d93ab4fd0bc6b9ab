-- A lesson as a file: its mistakes, and copying, packing and checking it like any game.
local t = require "support"
local play = require "support.play"

t.case("a misspelt name is refused at its step, with a guess", function()
  for field, message in pairs {
    ['sliders = { "gravty" }'] = "step 2: no tunable is named 'gravty'; did you mean 'gravity'?",
    ['graphs = { "hieght" }'] = "step 2: no graph or read-out is named 'hieght'; did you mean 'height'?",
    ['overlays = { "gird" }'] = "step 2: no overlay is named 'gird'",
    ['experiment = { slider = "gravty", measure = "height" }'] = "step 2: no tunable is named 'gravty'",
    ['experiment = { slider = "gravity", measure = "far" }'] = "step 2: no graph or read-out is named 'far'",
    ['experiment = { slider = "gravity", measure = "height" }'] = "step 2: an experiment is measured when the run ends",
    ['code = "The kick"'] = "step 2: its code needs a line '-- The kick' above the lines to show",
    ['bodies = { "bal" }'] = "step 2: no body is named 'bal'",
    ['presses = { { 1, "lanch" } }'] = "step 2: no action is named 'lanch'",
    ['values = { gravity = "lots" }'] = "step 2: ",
    ['question = { ask = "?", values = { bonce = 1 } }'] = "step 2: no tunable is named 'bonce'",
  } do
    local script = 'extends "ball"\nlesson {\n  { title = "One" },\n  { title = "Two", ' .. field .. " },\n}"
    t.contains(play.refusal(script), "game.lua:4: " .. message)
  end
end)

t.case("a step of the wrong shape is explained", function()
  for steps, message in pairs {
    [""] = "a lesson has 1 to 200 steps",
    ['{ titel = "One" }'] = "did you mean 'title'?",
    ['{ question = "Why?" }'] = "a question is written",
    ['{ experiment = "range" }'] = "an experiment is written",
    ['{ presses = { "launch" } }'] = "each press is a time and an action",
    ['{ graphs = { "height", "speed", "energy", "across" } }'] = "room for 3 graphs",
    ['{ text = ("word "):rep(400) }'] = "split it in two steps",
  } do
    t.contains(play.refusal('extends "ball"\nlesson { ' .. steps .. " }"), message)
  end
end)

t.case("a step's code is a few lines", function()
  local script = 'extends "ball"\nlesson { { code = "Here" } }\n-- Here\n'
  t.contains(play.refusal(script), "step 1: no code follows the comment '-- Here'")
  t.contains(play.refusal(script .. ("print()\n"):rep(9)), "step 1: its code can have 8 lines")
end)

t.case("each shipped lesson is copied with its words, checks, and packs", function()
  local files = t.list(t.root .. "/scripts/lessons")
  t.equal(#files, 9)
  for _, file in ipairs(files) do
    local name = file:gsub("%.lua$", "")
    t.ok { "new", "my_" .. name, "--from", "lessons/" .. name }
    t.contains(t.read("my_" .. name .. "/main.lua"), "lesson {")
    t.ok { "check", "my_" .. name }
    t.ok { "pack", "my_" .. name, "-o", name .. ".zip" }
    t.equal(t.json { "sim", name .. ".zip", "--ticks", 50 }.hash,
      t.json { "sim", "lessons/" .. name, "--ticks", 50 }.hash)
  end
end)

t.case("the examples in the teacher's guides work, and stay in view", function()
  local watch = [[
    on("tick", function()
      local it = bodies()[1]
      assert(it.x > 0 and it.x < game.width and it.y > 0 and it.y < game.height, "out of view")
    end)]]
  for _, page in ipairs { "teachers", "physics" } do
    local example = t.matches(t.read(("%s/docs/%s.md"):format(t.root, page)), "```lua\n(.-)```")
    t.ok { "check", t.write("guide.lua", example) }
    t.ok { "sim", t.write("watched.lua", example .. watch), "--ticks", 600 }
    local answer = example:match "values = { (gravity = [%d.]+) }"
    if answer then t.ok { "sim", "watched.lua", "--ticks", 600, "--set", answer } end
  end
  local translated = t.matches(t.read(t.root .. "/docs/teachers.md"), "```lua\n(local phrases.-)```")
  t.ok { "check", t.write("translated.lua", translated) }
end)
