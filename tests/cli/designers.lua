-- Follows docs/designers.md: its script loads, and its commands give what their comments say.
local t = require "support"

t.case("the designer's guide is true", function()
  local guide = t.read(t.root .. "/docs/designers.md")
  t.ok { "new", "mine" }
  t.write("mine/main.lua", t.read "mine/main.lua" .. t.matches(guide, "```lua\n(.-)```"))
  local checked = 0
  for command, comment in guide:gmatch "\npipit (%f[%a][sr][^#\n]*)#? ?([^:\n]*)" do
    local words = {}
    for word in command:gmatch "%S+" do words[#words + 1] = word end
    if words[1] ~= "replay" or words[3] == "--verify" then t.contains(t.ok(words).stdout, comment) end
    if comment ~= "" then checked = checked + 1 end
  end
  t.equal(checked, 3)
  t.ok { "sim", "mine", "--preset", "gale", "--ticks", 10 }
end)
