-- `pipit answers`: from the files that pupils hand in to the teacher's table.
local t = require "support"

local SAMPLE = t.read(t.root .. "/tests/samples/answers-1.json")

--- The sample under another name, with each `old, new` pair of texts exchanged.
local function hand_in(path, name, ...)
  local text, changes = SAMPLE, { "Pupil A", name, ... }
  for i = 1, #changes, 2 do
    local from, to = text:find(changes[i], 1, true)
    text = text:sub(1, from - 1) .. changes[i + 1] .. text:sub(to + 1)
  end
  return t.write("class/" .. path, text)
end

local function tabulate(...) return t.ok { "answers", "lessons/projectile", "class", ... } end

t.case("a class's files give a table, the spread and a CSV", function()
  hand_in("1.json", "C", "48.5", "-3", "Just as far", "Further")
  hand_in("2.json", "A")
  hand_in("folder/3.json", "B", "48.5", "60", "true", "false", '"22"', '"20"')
  local result = tabulate("--csv", "class.csv")
  t.matches(result.stdout, "\nA [^\n]* 48.5 +won\nB [^\n]* 60 +not won\nC [^\n]* Further +%-3 +won\n")
  t.matches(result.stdout, "Further +1 #\n +Just as far +2 ##\n +Less far +0\n")
  t.contains(result.stdout, "3 of 3 answered; the median is 48.5 m")
  t.equal(result.stderr, "")
  t.contains(t.read "class.csv", "4. How far at twice the speed? (m),4. angle,4. speed")
  t.contains(t.read "class.csv", '\r\nC,"Level, and its weight",45,20,Further,30,20,-3,45,12,won,45,22,0,1.json\r\n')
  t.contains(tabulate("--csv", "-", "--decimal-comma").stdout, ";48,5;")
end)

t.case("a challenge is won where the formula for the range says, whatever the file says", function()
  math.randomseed(19)
  local expected = {}
  for i = 1, 24 do
    local angle, speed = math.random(30, 60), math.random(42, 48) / 2
    expected[i] = math.abs(speed ^ 2 * math.sin(math.rad(2 * angle)) / 9.8 - 50) < 2
    hand_in(i .. ".json", "P" .. i, '"45","speed":"22"', ('"%d","speed":"%s"'):format(angle, speed))
  end
  local result, wins = tabulate(), 0
  for i, won in ipairs(expected) do
    t.matches(result.stdout, ("\nP%d [^\n]*48.5 +%s\n"):format(i, won and "won" or "not won"))
    t.equal(result.stderr:find("/" .. i .. ".json: step 6: it says that it won", 1, true) == nil, won)
    wins = wins + (won and 1 or 0)
  end
  t.between(wins, 1, 23)
end)

t.case("a challenge takes only what its sliders can give", function()
  hand_in("1.json", "A", '"speed":"22"', '"basket":"41"')
  hand_in("2.json", "B", '"45","speed":"22"', '"16","speed":"30"')
  local result = tabulate()
  t.matches(result.stdout, "not won +2 ##")
  t.contains(result.stderr, "1.json: step 6: the step has no slider 'basket'")
  t.contains(result.stderr, "2.json: step 6: Launch speed is 30, beyond its slider")
end)

t.case("duplicates, other lessons' files and damaged ones are named, and the rest are counted", function()
  hand_in("1.json", "A")
  t.write("class/2.json", "\239\187\191" .. t.read "class/1.json":gsub("\n", "\r\n"))
  hand_in("3.json", "a", "48.5", "1")
  hand_in("4.json", "B", "Projectiles", "Springs")
  t.write("class/5.json", SAMPLE:sub(1, 150))
  hand_in("6.json", "C", '"version":1', '"version":2')
  hand_in("7.json", "D", "twice the speed", "half the speed", '"step":3', '"step":9')
  local result = tabulate()
  t.contains(result.stderr, "2.json: a duplicate of class/1.json; left out")
  t.contains(result.stderr, "3.json: a also handed in class/1.json, which differs; both are counted")
  t.contains(result.stderr, "4.json: from another lesson, 'Springs'; left out")
  t.contains(result.stderr, "5.json: line 2")
  t.contains(result.stderr, "6.json: saved by a newer Pipit")
  t.contains(result.stderr, "7.json: step 4: the lesson does not ask 'How far at half the speed?'")
  t.matches(result.stdout, "Just as far +3 ")
  t.contains(result.stdout, "2 of 3 answered")
end)

t.case("pupils' text stays text", function()
  hand_in("1.json", "=1+1", "Level, and its weight", [[@A1 \u001b[2J \"%s\"\nB]])
  local stdout = tabulate("--csv", "class.csv").stdout
  t.contains(stdout, [[=1+1: @A1 \x1B[2J "%s" B]])
  t.lacks(stdout, "\27")
  t.contains(t.read "class.csv", "\r\n'=1+1,\"'@A1 \\x1B[2J \"\"%s\"\" B\",")
end)

t.case("the table's columns line up in any script", function()
  hand_in("1.json", "学生")
  hand_in("2.json", "Zoe\u{308}")
  t.matches(tabulate().stdout, "^name  2.*\nZoe\u{308}   Level.*\n学生  Level")
end)

t.case("one wild guess does not squash the spread", function()
  for i = 1, 20 do hand_in(i .. ".json", "P" .. i, "48.5", i == 20 and "1000000" or tostring(40 + i)) end
  t.matches(tabulate().stdout, "41 – 45 +5 #####\n.*56 – 59 +4 ####\n +1e%+06 +1 #\n")
end)

t.case("a slip on the command line costs no pupil's file", function()
  local file = hand_in("1.json", "A")
  t.contains(t.pipit { "answers", "lessons/projectile", "class", "--csv", file, status = 2 }.stderr, "would overwrite")
  t.contains(t.pipit { "answers", file, file, status = 2 }.stderr, "name the lesson first")
  t.contains(t.pipit { "answers", "flappy", file, status = 1 }.stderr, "not a lesson with a guess or a challenge")
  t.contains(t.read(file), '"name":"A"')
end)

t.case("a wrong guess or challenge in a script says what is wanted", function()
  for step, message in pairs {
    ['question = { ask = "?", guess = "numbr" }'] = 'a guess is "number", "sentence" or a list of choices',
    ['question = { ask = "?", guess = { "a" } }'] = "2 to 6 choices",
    ['question = { ask = "?", guess = { "a", "a" } }'] = "there twice",
    ['question = { ask = "?", unit = "m" }'] = "unit goes with",
    ['seconds = 1, challenge = { goal = "!" }'] = "a challenge is written",
    ['challenge = { goal = "!", won = print }'] = "needs `seconds`",
  } do
    t.write("bad.lua", "game {} lesson { { " .. step .. " } }")
    t.contains(t.pipit { "sim", "bad.lua", "--ticks", 1, status = 1 }.stderr, message)
  end
end)
