-- The best three scores, with their names.
local scores = {}

local KEPT, LONGEST_NAME = 3, 10

function scores.list() return saved("scores", {}) end

function scores.shorten(name) return name:sub(1, (utf8.offset(name, LONGEST_NAME + 1) or #name + 1) - 1) end

function scores.add(name, score)
  local list = scores.list()
  list[#list + 1] = { name = name:find "%S" and scores.shorten(name) or "Fox", score = score }
  table.sort(list, function(a, b) return a.score > b.score end)
  list[KEPT + 1] = nil
  save("scores", list)
end

return scores
