-- Everything that a test file needs, in one table: `local t = require "support"`.
local support = {}

for _, part in ipairs { "check", "files", "process" } do
  for name, value in pairs(require("support." .. part)) do support[name] = value end
end
support.case = require("support.cases").add
support.defer = require("support.cases").defer
support.image = require("support.image").read
support.window = require("support.window").open

return support
