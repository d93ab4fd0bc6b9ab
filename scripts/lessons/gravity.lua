-- What gravity and a flap do. Two birds get the same presses, side by side.
game { title = "Gravity and a flap", size = { 440, 400 }, pixels_per_metre = 60, assets = "flappy" }

local gravity = tunable("gravity", 9.8, { label = "Gravity", min = 0, max = 25, step = 0.1, unit = "m/s²",
  help = "The Earth's" })
local flap = tunable("flap", 3.5, { label = "Flap", min = 0, max = 8, step = 0.1, unit = "m/s",
  help = "The upward speed that a flap gives" })
local start = tunable("height", 5, { label = "Starting height", min = 0, max = 5.5, step = 0.25, unit = "m" })
local rival = tunable("rival", "none", { label = "Second bird", choices = { "none", "moon", "adds" } })

local METRE, SECOND, GROUND = game.pixels_per_metre, game.tick_rate, 360

action("flap", { "space", "up", "mouse_left", "pad_a" })

local function bird(name, x, pull, visible)
  return body(name, {
    x = x, y = GROUND - start * METRE, size = 28, floor = GROUND, step = "exact", gravity = pull * METRE / SECOND ^ 2,
    sprite = "bird.png", visible = visible, collides = visible, frozen = not visible,
  })
end

local earth = bird("earth", rival == "none" and 220 or 125, gravity, rival ~= "adds")
local moon = bird("moon", 330, 1.62, rival == "moon")
local sets = bird("sets", 125, gravity, rival == "adds")
local adds = bird("adds", 330, gravity, rival == "adds")

on("flap", function()
  local speed = -flap * METRE / SECOND
  earth.vy, moon.vy, sets.vy, adds.vy = speed, speed, speed, adds.vy + speed
  sound "flap.wav"
end)

-- The look

sprite("bird.png", { frames = 3, fps = 12, size = { 42, 35 } })
layer("sky", { color = "#4db4e8", bottom_color = "#eaf8ec" })
layer("hills", { image = "near.png", bottom = 0, height = 116 })
layer("ground", { image = "ground.png", bottom = 0, height = 28 })

local function label(text, x)
  draw.text(text, x, 22, { size = 20, font = "bold", align = "centre", color = "#fff6e0", outline = "#3b2a32" })
end

on("backdrop", function()
  if rival == "moon" then
    draw.rect(220, 0, 220, 400, { color = "#0d1226", bottom_color = "#2b3152" })
    for i = 1, 28 do draw.circle(228 + i * 83 % 205, i * i * 37 % 350, 0.7 + i % 3 / 3, "#ffffffb0") end
    draw.rect(220, GROUND + 14, 220, 26, "#a9adbb")
    for i = 0, 3 do draw.rect(232 + i * 52, GROUND + 20 + i % 2 * 8, 30, 7, { color = "#858a9c", radius = 3.5 }) end
  elseif rival == "adds" then
    draw.rect(219, 0, 2, 400, "#3b2a3280")
  end
end)

on("draw", function()
  for _, flier in ipairs(bodies()) do
    flier.angle, flier.frame = clamp(flier.vy / 12, -0.4, 1), flier.on_floor and 2 or 0
    if flier.visible and flier.y < -14 then
      draw.polygon({ flier.x, 38, flier.x - 9, 52, flier.x + 9, 52 }, "#ffc94d")
    end
  end
  if rival == "none" then return end
  label(rival == "moon" and "Earth" or "Sets its speed", earth.x)
  label(rival == "moon" and "Moon" or "Adds to it", moon.x)
end)

lesson {
  graphs = { "height", "speed" }, bodies = { "earth" },
  {
    title = "Measure g",
    text = [[The bird is dropped. When it has landed, drag from where it began to any dot: the ruler gives the
      distance d and the time t.]],
    overlays = { "grid" }, seconds = 1.2, speed = 0.5, sliders = { "height" },
  },
  {
    title = "Twice the pull",
    text = "Every dot gives g = 2d / t² = 9.8 m/s². This fall takes 1.01 s.",
    overlays = { "grid" }, seconds = 1.2, speed = 0.5, sliders = { "gravity", "height" },
    question = {
      ask = "With double the gravity, does it take half as long?", values = { gravity = 19.6 },
      answer = "No: 0.71 s. To halve the time takes four times the gravity.",
    },
  },
  {
    title = "On the Moon",
    text = "The Moon pulls with 1.62 m/s², a sixth as hard as the Earth.",
    values = { rival = "moon" }, overlays = { "grid" }, bodies = { "earth", "moon" }, seconds = 3,
    sliders = { "gravity", "height" },
    question = {
      ask = "How long does the same 5 m fall take there?",
      answer = "2.5 s: not six times as long, but √6 times.",
    },
  },
  {
    title = "A flap",
    text = [[A flap sets the speed to 3.5 m/s upward, and gravity wears it away again. One flap every 0.7 s about holds
      the height. Press Space to fly it yourself.]],
    values = { height = 2 }, seconds = 3.5, sliders = { "flap", "gravity" },
    presses = { { 0, "flap" }, { 0.7, "flap" }, { 1.4, "flap" }, { 2.1, "flap" }, { 2.8, "flap" } },
  },
  {
    title = "The same presses",
    text = "Both birds get three flaps, 0.7 s apart.",
    values = { rival = "moon", height = 0.5, flap = 2.5 }, bodies = { "earth", "moon" }, seconds = 4.5,
    presses = { { 0, "flap" }, { 0.7, "flap" }, { 1.4, "flap" } }, sliders = { "flap", "gravity" },
    question = {
      ask = "On Earth they are not enough to stay up. Where does the Moon bird go?",
      answer = "Over 5 m up. It is still rising at 1.4 m/s when the next flap comes.",
    },
  },
  {
    title = "Set, or add?",
    text = "A real push adds to the speed. Most games set it instead.",
    values = { rival = "adds", height = 4 }, bodies = { "sets", "adds" }, seconds = 2.2, speed = 0.5,
    presses = { { 0.7, "flap" }, { 1.3, "flap" }, { 1.4, "flap" }, { 1.5, "flap" } }, sliders = { "flap", "gravity" },
    question = {
      ask = "One late flap, then three quick ones. Which bird would you rather steer?",
      answer = "Adding, the late flap cannot stop the fall and the quick ones make a rocket. Set, all flaps are alike.",
    },
  },
}
