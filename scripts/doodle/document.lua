-- The level that is being edited, with its history. Every change is also saved as a draft, so that quitting or a crash
-- loses nothing. Levels are never changed in place, so the steps of the history share most of their data.
local format = require "format"
local look = require "look"
local pieces = require "pieces"

local document = {}

local MOST_STEPS = 300
local EMPTY = { name = "", background = "paper", pieces = {}, hint = {}, solution = {} }

local steps, now = { EMPTY }, 1
local id = ""       -- of its file, or of the level that it is a copy of
local stored = ""   -- the text of the level as it was opened or last saved
local unsaved = false
local base = ""     -- the digest of the stored text that the unsaved work began from
local paper -- the background that was last fetched

function document.level() return steps[now] end
function document.id() return id end
function document.unsaved() return unsaved end
function document.can_undo() return now > 1 end
function document.can_redo() return now < #steps end

-- Whether the file has changed since the unsaved work was begun.
function document.outdated() return unsaved and base ~= format.digest(stored) end

local function draft_key() return "draft " .. id end

local function save_draft(data)
  save(draft_key(), data)
  save("base " .. id, data and base)
end

local function keep_draft()
  unsaved = format.text(steps[now]) ~= stored
  save_draft(unsaved and format.data(steps[now]) or nil)
  if steps[now].background ~= paper then look.fetch_paper(steps[now].background) end
  paper = steps[now].background
end

local function push(level)
  for step = #steps, now + 1, -1 do steps[step] = nil end
  if now == MOST_STEPS then table.remove(steps, 1) end
  steps[#steps + 1] = level
  now = #steps
end

-- Replaces some fields of the level, as one step.
function document.change(fields)
  local level = pieces.with(steps[now], fields)
  if format.text(level) == format.text(steps[now]) then return end
  if not unsaved then base = format.digest(stored) end
  push(level)
  keep_draft()
end

-- Puts `piece` at a place in the list, or with no piece removes what is there.
function document.set_piece(index, piece)
  local list = table.move(steps[now].pieces, 1, #steps[now].pieces, 1, {})
  if piece then list[index] = piece else table.remove(list, index) end
  document.change { pieces = list }
end

-- -1 undoes, and 1 redoes.
function document.travel(direction)
  if not steps[now + direction] then return end
  now = now + direction
  keep_draft()
end

-- `level` may be nil. True if unsaved work was found, which is then the step after it.
function document.open(new_id, level)
  id, steps, now = new_id, { level or EMPTY }, 1
  stored, paper = format.text(steps[1]), nil
  local draft = format.read_draft(saved(draft_key()))
  base = saved("base " .. id, "unknown")
  if draft then push(draft) end
  keep_draft()
  return unsaved
end

-- The level has been written to the file that has this id.
function document.saved_as(new_id, level)
  save_draft(nil)
  id, stored = new_id, format.text(level)
  base = format.digest(stored)
  keep_draft()
end

return document
