-- Runs the cases of one test file whose names contain the given words. Started by tests/run.
local cases = require "support.cases"

local file, words = ...
dofile(file)
os.exit(cases.run(words, require("support.process").under_wine and require "windows.skipped" or {}))
