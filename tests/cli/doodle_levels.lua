-- Doodle's levels as files and as codes.
local t = require "support"
local doodle = require "support.doodle"

local SAMPLE = t.read(doodle.SAMPLE)
local WINNING = doodle.drawing(doodle.solution(doodle.SAMPLE), 1)

local function hash_of(text) return doodle.play(t.write("level.json", text), WINNING, 60).hash end

local function replaced(old, new)
  t.edit(t.write("level.json", SAMPLE), old, new)
  return t.read "level.json"
end

t.case("the sample of version 1 opens whole, and its solution wins", function()
  t.write("list.lua", 'on("tick", function() for _, body in ipairs(bodies()) do print(body.kind) end end)')
  local _, result = doodle.play(doodle.SAMPLE, "", 1, "--mod", "list.lua")
  t.equal(result.stderr:gsub("\n", " "), "solid chick hole solid spikes solid solid crate burr ")
  t.ok { "check", "doodle", "--level", doodle.SAMPLE }
end)

t.case("a level loads the same however it was saved", function()
  local clean, data = hash_of(SAMPLE), t.decode(SAMPLE)
  local reversed = { "solution", "hint", "flip_y", "flip_x", "last", "first", "kind", "pieces", "version", "game" }
  t.equal(hash_of("\u{FEFF}" .. SAMPLE), clean)
  t.equal(hash_of(SAMPLE:gsub("\n", "\r\n")), clean)
  t.equal(hash_of(t.encode(data, { keyorder = reversed })), clean)
  t.equal(hash_of(SAMPLE:gsub("%d+", "%0.0")), clean)
  t.equal(hash_of(SAMPLE:gsub(', "flip_.": false', "")), clean)
  t.differs(hash_of(replaced('"flip_x": true', '"flip_x": false')), clean)
end)

t.case("a bad level is refused in one line that names the place, and is left as it was", function()
  local FAULTS = {
    { '"peg", ', '"peg" ', "level.json:13: " },
    { '"peg"', '"pog"', "level.json: piece 7: \"kind\" is 'pog'; the pieces are chick, hole, " },
    { '[13, 9], "last": [13, 9]', '[9, 15], "last": [9, 15]', "piece 7 (peg) overlaps piece 2 (chick) at [9, 15]" },
    { "[15, 20]", "[16, 20]", 'piece 1: "last" is [16, 20], outside the grid of 15 columns and 20 rows' },
    { "[1, 16]", "[0, 16]", 'piece 1: "first" is [0, 16], outside' },
    { "[1, 16]", "[1.5, 16]", 'piece 1: "first" must be two whole numbers' },
    { "[1, 16]", '["1", 16]', 'piece 1: "first" must be two whole numbers' },
    { "[15, 20]", "[15, 15]", 'piece 1: "last" lies left of or above "first"' },
    { "[9, 15]", "[10, 15]", "piece 2: its width in cells must be 2, not 3" },
    { '"flip_x": true', '"flip_x": "yes"', 'piece 6: "flip_x" must be true or false' },
    { '"flip_x": true', '"flipx": true', "piece 6: unknown key 'flipx'" },
    { '"chick"', '"crate"', 'level.json: "pieces" has no chick' },
    { '"version": 1,', '"version": 2, "new": 1,', '"version" is 2, and this Pipit reads up to 1; update Pipit' },
    { '"version": 1,', "", '"version" is missing' },
    { '"peg"', '"' .. ("é"):rep(41) .. '"', "\"kind\" is '" .. ("é"):rep(40) .. "';" },
    { '"doodle"', '"volley"', "\"game\" is 'volley'" },
    { "530,890", "530", '"solution" must list two or more points' },
    { "530,890", "530,5000", '"solution": point 5 must be' },
    { "530,890", ("530,890,"):rep(2000) .. "530,890", "more than the limit of 2000 points" },
    { '"pieces": [', '"pieces": [null,', '"pieces" must be a list' },
    { SAMPLE, "[]", "level.json: " },
    { SAMPLE, "null", "level.json: a level must be a JSON object" },
    { SAMPLE, "", "level.json:" },
  }
  for _, fault in ipairs(FAULTS) do
    local text = replaced(fault[1], fault[2])
    for _, command in ipairs { { "share", "doodle", "--level" }, { "edit" } } do
      command.status, command.env, command[#command + 1] = 1, { SDL_VIDEODRIVER = "dummy" }, "level.json"
      if command[1] == "edit" then table.move({ "--frames", 1 }, 1, 2, 3, command) end
      t.contains(t.matches(t.ok(command).stderr, "^([^\n]+)\n$"), fault[3])
    end
    t.equal(t.read "level.json", text)
  end
end)

t.case("edit refuses a name that it could not save to", function()
  t.contains(t.ok { status = 2, "edit", "level.txt" }.stderr, "ends in .json")
  t.contains(t.ok { status = 1, "edit", "nowhere/level.json" }.stderr, "no folder")
end)

t.case("every shipped level fits a chat message, and its code plays the same", function()
  for _, file in ipairs(doodle.shipped_files()) do
    local code = t.ok { "share", "doodle", "--level", file }.stdout:match "%S+"
    t.between(#code, 50, 499, file)
    local from_file = doodle.play(file, doodle.drawing(doodle.solution(file), 1), 40)
    t.equal(t.json { "sim", code, "--input", "input.txt", "--ticks", 40 }.hash, from_file.hash, file)
  end
end)

t.case("a level's QR picture holds its code", function()
  local code = t.ok { "share", "doodle", "--level", doodle.SAMPLE, "--qr", "qr.png" }.stdout
  t.equal(t.run { "zbarimg", "--quiet", "--raw", "--nodbus", "qr.png" }.stdout, code)
end)
