-- Three scrolling layers that each fill the screen. tests/bench/compare makes the pictures.
game { title = "Layers", size = { 1280, 720 } }

for i = 1, 3 do layer("layer" .. i, { image = ("layer%d.png"):format(i), speed = i }) end
