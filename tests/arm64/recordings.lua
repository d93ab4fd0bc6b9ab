-- The headless engine, built for arm64 in build/arm64/, plays this machine's recordings under qemu-user.
local t = require "support"

require("support.systems").agree("made here, verified on arm64", { t.executable },
                                 { "qemu-aarch64", t.build .. "/arm64/pipit" })
