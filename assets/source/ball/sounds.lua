local synth = require "lib.synth"

synth.save("ball/bounce.wav", synth.mix {
  synth.tone { from = 430, to = 300, length = 0.09, wave = "wood", decay = 4 },
  synth.noise { from = 1800, to = 900, length = 0.03, decay = 3, volume = 0.4 },
}, 0.55)
synth.save("ball/launch.wav", synth.tone { from = 220, to = 660, length = 0.14, wave = "flute", attack = 0.01 }, 0.3)
