-- The game that map.c plays.
game {}
body("hero", { gravity = 2, vx = 13, bounce = 0.9, player = true })
kind("coin", { gravity = 1, vx = -40, size = 30 })
map("level", {
  rows = saved("@level", "@"),
  legend = { ["#"] = {}, ["="] = { solid = "top" }, ["░"] = { solid = false }, ["@"] = "hero", o = "coin" },
})
camera { follow = "hero" }
