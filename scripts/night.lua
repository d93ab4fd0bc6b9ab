-- The same game by moonlight. The pictures and music in assets/night/ take the place of those with the same names.
extends "flappy"
game { title = "Night", assets = "night" }

layer("sky", { color = "#12123a", bottom_color = "#4b4a8f" })
layer("stars", { image = "stars.png", height = 300, parallax = 0.01, over = "sky" })
burst("flap", { color = "#e4ff8a", size = 5, life_ms = 700 })

require("lib.flappy_look").tagline = "Sleep is for owls"
