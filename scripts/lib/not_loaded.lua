-- What the window holds while the game that it was opened for has an error.
game { title = "Not loaded yet", size = { 640, 480 } }
