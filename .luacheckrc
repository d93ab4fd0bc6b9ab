-- Games may use the globals that the annotations in scripts/meta/ declare, and no others of the engine's.
local META = "scripts/meta"
local engine = {}
for line in io.popen("cat " .. META .. "/*.lua 2>/dev/null"):lines() do
  local global = line:match "^function ([%w_]+)%(" or line:match "^([%w_]+) ="
  if global then engine[global] = { other_fields = true, read_only = line:find "^function" ~= nil } end
end

std = "lua54"
max_line_length = 120
exclude_files = { "build*/" }

stds.pipit = { read_globals = engine }
for _, games in ipairs { "scripts", "assets", "docs", "tests/samples", "tests/bench", "tests/fuzz" } do
  files[games] = { std = "+pipit" }
end
files[META] = { std = "lua54", global = false, unused = false, unused_args = false }
