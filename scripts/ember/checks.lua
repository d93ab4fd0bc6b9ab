-- For `pipit check ember`.
local fox = body "fox"

local function begin(play)
  play.press "start"
  play.wait(2)
  play.press "start"
  play.hold "right"
end

check("a fall brings the fox back to the start", function(play)
  begin(play)
  assert(play.wait(200, "scene"), "the fox never fell")
  play.release "right"
  assert(play.wait(60, "playing") and fox.x < 50, "the fox did not come back")
end)

-- What to do on passing each x, room by room. "rise" is a dash upward.
local ROUTES = {
  "60 jump 108 jump 158 jump 256 jump 330 jump",
  "58 jump 86 dash 148 jump 194 jump 208 rise 290 dash 354 jump 366 dash",
  "52 jump 80 dash 126 rise 212 jump 240 dash 270 rise 362 jump",
}

local function make_move(play, move)
  if move == "jump" then
    play.release "jump"
    return play.hold "jump"
  end
  if move == "rise" then play.hold "up" end
  play.press "dash"
  play.release "up"
end

check("every lantern can be lit", function(play)
  begin(play)
  for room, route in ipairs(ROUTES) do
    assert(play.wait(200, "playing"))
    for x, move in route:gmatch "(%d+) (%a+)" do
      local function is_there() return fox.x >= tonumber(x) and not fox.dash and (move ~= "jump" or fox.on_floor) end
      assert(play.wait(120, is_there), ("in room %d, the fox missed its %s at %s"):format(room, move, x))
      make_move(play, move)
    end
    assert(play.wait(120, "scene") and fox.visible, "the fox missed lantern " .. room)
  end
  assert(play.wait(200, "naming"))
end)
