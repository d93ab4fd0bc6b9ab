-- Why a fixed step matters. Three computers, at 30, 60 and 144 frames a second, run the same few lines.
game { title = "A fixed step", size = { 440, 400 }, tick_rate = 144, pixels_per_metre = 60, assets = "ball" }

local stepping = tunable("stepping", "each_frame", {
  label = "Stepping", choices = { "each_frame", "scaled", "fixed" },
  help = "What a computer does when it draws a frame",
})
local slowest = tunable("slowest", 30, { label = "Slowest computer", min = 5, max = 60, step = 5, unit = "frames/s",
  help = "The computer on the left" })
local gravity = tunable("gravity", 9.8, { label = "Gravity", min = 0, max = 25, step = 0.1, unit = "m/s²" })
local throw = tunable("throw", 0, { label = "Throw", min = 0, max = 12, step = 0.5, unit = "m/s",
  help = "Upward; 0 drops it from 5 m" })

local METRE, GROUND, STEP = game.pixels_per_metre, 345, 1 / 60

local computers = {}
for i, rate in ipairs { slowest, 60, 144 } do
  computers[i] = body(({ "slow", "usual", "fast" })[i], {
    x = 130 * i - 35, y = throw > 0 and GROUND or GROUND - 5 * METRE, floor = GROUND, size = 20, shape = "circle",
    frozen = true, sprite = "ball.png",
    fields = { rate = rate, frames = 0, steps = 0, speed = throw, highest = 0, landed = false },
  })
end

local function step(ball, seconds)
  if ball.landed then return end
  ball.speed = ball.speed - gravity * seconds
  ball.y = math.min(ball.y - ball.speed * seconds * METRE, GROUND)
  ball.highest, ball.steps = math.max(ball.highest, (GROUND - ball.y) / METRE), ball.steps + 1
  if ball.y == GROUND then ball.landed = stepping == "fixed" and ball.steps * STEP or ball.frames / ball.rate end
end

local FRAME = {
  each_frame = function(ball) step(ball, STEP) end,
  scaled = function(ball) step(ball, 1 / ball.rate) end,
  fixed = function(ball)
    while not ball.landed and ball.steps < ball.frames * 60 // ball.rate do step(ball, STEP) end
  end,
}

-- The balls are frozen, so this moves nothing: it tells the graphs what the steps amount to, by the clock on the wall.
local function report(ball)
  local pace = (stepping == "each_frame" and ball.rate * STEP or 1) / game.tick_rate
  ball.vy, ball.gravity = ball.landed and 0 or -ball.speed * METRE * pace, gravity * METRE * pace * pace
end

for _, ball in ipairs(computers) do report(ball) end

on("tick", function()
  for _, ball in ipairs(computers) do
    while ball.frames < math.floor(game.round_ms / 1000 * ball.rate + 1e-6) do
      ball.frames = ball.frames + 1
      FRAME[stepping](ball)
    end
    report(ball)
  end
end)

-- The look

layer("dark", { color = "#101a33", bottom_color = "#27395f" })
layer("bench", { image = "bench.png", y = GROUND + 10, height = 45 })

local COLORS = { "#7ccbff", "#ffb52b", "#3ce6b4" } -- as on the graph

on("backdrop", function()
  if throw > 0 then draw.rect(0, GROUND - 5 * METRE - 11, 440, 2, "#ffffff80") end
  for i, ball in ipairs(computers) do
    local style = { size = 18, font = "bold", align = "centre", color = COLORS[i], outline = "#101a33" }
    draw.text(("%g frames/s"):format(ball.rate), ball.x, 14, style)
    if throw > 0 then
      local y = GROUND - ball.highest * METRE - 10
      draw.line({ ball.x - 40, y, ball.x + 40, y }, { color = COLORS[i], thickness = 3 })
      draw.text(("%.2f m"):format(ball.highest), ball.x, y + 46, style)
    end
    if ball.landed then draw.text(("%.2f s"):format(ball.landed), ball.x, 320, style) end
  end
end)

lesson {
  seconds = 2.2, speed = 0.5, graphs = { "height" }, bodies = { "slow", "usual", "fast" },
  sliders = { "stepping", "slowest" },
  {
    title = "One step a frame",
    text = "A game moves its ball one step each time it draws. It was tuned on the computer in the middle.",
    question = {
      ask = "Which ball lands first?",
      answer = [[The one on the fastest computer, nearly five times sooner than the slowest. It is a different
        game on each.]],
    },
  },
  {
    title = "Scale the step",
    text = [[The usual cure is to multiply each step by the time that its frame took. Now the three land almost
      together.]],
    values = { stepping = "scaled" }, seconds = 1.2,
  },
  {
    title = "Almost is not enough",
    text = "Still scaled, each ball is thrown up at 10 m/s. By the textbook it rises 5.10 m.",
    values = { stepping = "scaled", throw = 10 },
    question = {
      ask = "Can all three reach the line, 5 m up?",
      answer = "Not at 30 frames a second. Longer steps make larger errors: drag slowest down and see.",
    },
  },
  {
    title = "A fixed step",
    text = [[Every step is 1/60 s. A slow computer takes two to a frame, and a fast one often takes none. All three do
      the very same sums, so they rise just as high.]],
    values = { stepping = "fixed", throw = 10 },
  },
  {
    title = "The same fall",
    text = [[Here is the first fall again, with a fixed step. Drag slowest down to 5: the picture jerks, but the game
      is the same. That is what makes scores fair and replays possible.]],
    values = { stepping = "fixed" }, seconds = 1.2,
  },
}
