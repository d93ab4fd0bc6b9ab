-- Playing a level: drawing, defending, and the two endings.
local campaign = require "campaign"
local format = require "format"
local grid = require "grid"
local look = require "look"
local pen = require "pen"
local round = require "round"
local screen = require "screen"
local stage = require "stage"
local verdict = require "verdict"

local play = {}

local INK, WIDTH = tunable "ink", tunable "line_width"
local GAUGE_X, GAUGE_Y, GAUGE_WIDTH = 40, 108, 670
local PAUSE_MS = 500 -- to see how it ended, before the card comes up

local number           -- of a shipped level
local given            -- or else the level itself
local testing = false  -- for the editor
local watching = false -- the author's solution, rather than the player's line
local hinting = false
local stroke           -- while it is being drawn

local function level() return campaign.LEVELS[number] or given end

local function retry()
  stroke, watching = nil, false
  verdict.stop_waiting()
  stage.build(level())
  go "drawing"
end

local function open(shipped, other, for_editor)
  number, given, testing, hinting = shipped, other, for_editor, shipped == 1
  look.recall_pen()
  look.fetch_paper(level().background)
  retry()
end

function play.open_shipped(shipped) open(shipped, nil, false) end
function play.test(draft) open(nil, draft, true) end

-- Opens the level that came from a file or a code. Gives the problem if there is one.
function play.open_given()
  local read, problem = format.read(saved "@level", saved("@level_file", "the shared level"))
  if not read then return problem end
  if read.name == "" then read.name = format.as_name(saved("@level_file", ""):gsub("%.%w+$", "")) end
  open(nil, read, false)
end

function play.watch()
  watching = true
  round.begin(level(), level().solution)
end

-- Buttons.

local function leave() go(testing and "editing" or "menu") end
local function toggle_hint() hinting = not hinting end

local function go_on()
  if watching then return retry() end
  if number and campaign.LEVELS[number + 1] then return play.open_shipped(number + 1) end
  leave()
end

local function top_buttons()
  return {
    { 16, 12, 80, 76, icon = testing and "edit" or "menu", run = leave },
    { 654, 12, 80, 76, icon = "retry", run = retry },
  }
end

local function drawing_buttons()
  local list = top_buttons()
  for index, color in ipairs(look.PENS) do
    list[#list + 1] = { 16 + (index - 1) * 82, 1240, 76, 76, lit = color == look.pen_color(),
      paint = function(x, y) draw.circle(x, y, 19, color) end, run = function() look.choose_pen(index) end }
  end
  list[#list + 1] = { 490, 1240, 76, 76, icon = "hint", run = toggle_hint, lit = hinting and #level().hint > 0,
    disabled = #level().hint == 0, tip = "Show a hint (H)" }
  list[#list + 1] = { 574, 1240, 76, 76, icon = "watch", run = play.watch, disabled = #level().solution == 0,
    tip = "Watch the author's solution" }
  list[#list + 1] = { 658, 1240, 76, 76, icon = "edit", disabled = testing, tip = "Change this level in the editor",
    run = function() event("edit_copy", level()) end }
  return list
end

local function card_is_up() return game.state_ms >= PAUSE_MS end

-- The card goes in whichever half of the field the chick is not in.
local function card_top()
  local chick = bodies("chick")[1]
  return chick.y > (grid.TOP + grid.BOTTOM) / 2 and grid.TOP + 40 or grid.BOTTOM - 420
end

local function ending_buttons()
  local list, y = top_buttons(), card_top() + 266
  if not card_is_up() then return list end
  local won = game.state == "won" and not watching
  local onward = testing and "Editor" or won and number and campaign.LEVELS[number + 1] and "Next" or "Levels"
  list[3] = { 135, y, 232, 84, icon = "retry", label = watching and "Your turn" or "Again", lit = not won, run = retry }
  list[4] = { 383, y, 232, 84, icon = ({ Editor = "edit", Next = "play", Levels = "menu" })[onward], label = onward,
    lit = won, run = won and go_on or leave }
  return list
end

-- Painting.

local function paint_gauge(used)
  local function place(ink) return GAUGE_X + GAUGE_WIDTH * clamp(1 - ink / INK, 0, 1) end
  draw.rect(GAUGE_X, GAUGE_Y, GAUGE_WIDTH, 22, { color = "#fffdf6", radius = 11 })
  draw.rect(GAUGE_X, GAUGE_Y, place(used) - GAUGE_X, 22, { color = look.pen_color(), radius = 11 })
  draw.rect(GAUGE_X, GAUGE_Y, GAUGE_WIDTH, 22, { color = look.INK, radius = 11, thickness = 3 })
  local three, two = round.star_limits(level())
  for _, limit in ipairs { INK, two, three } do look.star(place(limit), GAUGE_Y + 11, 42, used <= limit) end
end

local function paint_frame(used, caption, color)
  look.bars()
  local name = level().name ~= "" and level().name or testing and "Play-test" or "A shared level"
  look.fitted_text(number and number .. "  " .. name or name, 375, 48, 42, 520)
  paint_gauge(used)
  look.fitted_text(caption, 375, 1196, 28, 710, color)
end

local function advice()
  if number then return campaign.tip(number) end
  if testing then return "Win, and your line is kept as the solution" end
  if #level().solution == 0 then return "Its author has not solved this one" end
  local wins = verdict.of(level())
  if wins == nil then return "Draw one line to shelter the chick" end
  return "The author's solution " .. (wins and "still wins" or "no longer wins"), wins and look.GOOD or look.BAD
end

local function paint_drawing(hovered)
  if hinting then look.dashes(level().hint, "#2f6fd099") end
  if stroke then draw.line(stroke.points, { color = look.pen_color(), thickness = WIDTH }) end
  local used = stroke and stroke.length or 0
  if hovered and hovered.tip then paint_frame(used, hovered.tip) else paint_frame(used, advice()) end
end

local function paint_defending()
  paint_frame(pen.length(round.line()), watching and "The author's solution" or "Hold on!")
  look.box("panel.png", 325, 1224, 100, 96)
  look.text(round.seconds_left(), 375, 1272, 60)
end

local function summary()
  if game.state == "lost" then return watching and "" or "Press R to try again" end
  if watching then return "The author's solution" end
  if testing then return "Your line is now the level's solution" end
  local used, best = pen.length(round.line()), round.star_limits(level())
  return ("You used %.0f of ink. Three stars allow %.0f"):format(used, best)
end

local function paint_ending()
  local won, top = game.state == "won", card_top()
  paint_frame(pen.length(round.line()), summary())
  if not card_is_up() then return end
  look.box("panel.png", 105, top, 540, 380)
  look.text(won and "Safe!" or "Oh no!", 375, top + 62, 60, { color = won and look.GOOD or look.BAD })
  if not won then
    draw.image("chick_dazed.png", 375, top + 160, { scale = 0.85 })
    return look.text(round.cause(), 375, top + 230, 28)
  end
  for star = 1, 3 do
    local grown = clamp((game.state_ms - PAUSE_MS - star * 130) / 130, 0, 1)
    local x = 375 + (star - 2) * 120
    look.star(x, top + 178, 110, false)
    if star <= round.stars(level()) and grown > 0 then look.star(x, top + 178, 110 * grown, true) end
  end
end

-- States.

local function playing_state(name, parts, handlers)
  handlers.retry, handlers.back = retry, leave
  function handlers.backdrop() look.scenery(level()) end
  screen.state(name, parts, handlers)
end

local function touch_down(x, y)
  stroke = grid.holds(x, y) and pen.start(INK, x, y) or nil
  if stroke and #stroke.points == 0 then sound "refuse.wav" end
end

local function drag(x, y)
  if stroke and pen.move(stroke, x, y) and #stroke.points % 16 == 0 then sound "scratch.wav" end
end

local function let_go()
  local points = stroke and pen.finish(stroke)
  stroke = nil
  if not points then return end
  sound "knock.wav"
  round.begin(level(), points)
end

local function leave_test()
  if testing then leave() end
end

local function judge_given()
  if given and not testing then verdict.seek(given) end
end

playing_state("drawing",
  { buttons = drawing_buttons, paint = paint_drawing, down = touch_down, drag = drag, up = let_go },
  { tick = judge_given, hint = toggle_hint, confirm = leave_test })

playing_state("defending", { buttons = top_buttons, paint = paint_defending },
  { round = true, tick = round.tick, hit = round.hit, confirm = leave_test })

local ENDING = { buttons = ending_buttons, paint = paint_ending }

playing_state("won", ENDING, {
  enter = function()
    stage.freeze(true)
    sound "won.wav"
    if watching then return send("foreseen", true) end
    game.score = round.stars(level())
    if number then campaign.award(number, game.score) end
    if testing then event("solved", round.line()) end
  end,
  confirm = go_on,
})

playing_state("lost", ENDING, {
  enter = function()
    stage.freeze(true)
    sound "lost.wav"
    if watching then send("foreseen", false) end
  end,
  confirm = function() (testing and leave or retry)() end,
})

return play
