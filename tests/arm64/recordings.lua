-- The headless engine, built for arm64 in build/arm64/, plays this machine's recordings under qemu-user.
local t = require "support"

-- Laid out as if installed, with this checkout for its games.
t.run { "install", "-D", t.build .. "/arm64/pipit", "bin/pipit", status = 0 }
t.run { "sh", "-ec", 'mkdir share; ln -s "$0" share/pipit', t.root, status = 0 }

require("support.systems").agree("made here, verified on arm64", { t.executable },
                                 { "qemu-aarch64", t.path "bin/pipit" })
