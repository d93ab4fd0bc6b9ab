-- Follows docs/modders.md from top to bottom. A Lua example's first line names its file.
local t = require "support"
local mods = require "support.mods"

-- Stands in for `pipit`, so that a window closes by itself.
local PIPIT = [[
pipit() {
  case $1 in
  list | new | check | pack | share) "$PIPIT" "$@" ;;
  *) SDL_VIDEODRIVER=dummy "$PIPIT" "$@" --frames 5 ;;
  esac
}
]]

local function follow(language, example)
  if language == "sh" then
    return t.run { "sh", "-ec", PIPIT .. example, env = { PIPIT = t.executable }, status = 0 }.stdout
  end
  local verb, file = t.matches(example, "^%-%- (.-)(%S+%.lua)\n")
  t.write(file, (verb == "" and "" or t.read(file)) .. example)
  t.ok { "check", file, "--pipes", 4 }
  return ""
end

t.case("the guide leads to a code and a pack that play", function()
  local printed = ""
  for language, example in t.read(t.root .. "/docs/modders.md"):gmatch "```(%w+)\n(.-)```" do
    printed = printed .. follow(language, example)
  end
  t.matches(printed, "ok +check +a bubble scores")
  t.equal(mods.hash(t.matches(printed, "pipit1%-%w+")),
    mods.hash("flappy", "--seed", 7, "--set", "gravity=0.25", "--set", "jump=-5.8", "--set", "gap_start=210"))
  local hash = mods.hash("floaty", "--set", "gravity=0.15")
  t.run { "rm", "-r", "floaty", "lunar", status = 0 }
  t.equal(mods.hash "lunar.zip", hash)
end)
