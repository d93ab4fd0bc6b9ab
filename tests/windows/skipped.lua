-- The cases of tests/cli/ that cannot run against the Windows program under Wine, and why.
local NAMES, SIGNALS = "Windows forbids the file's name", "Wine does not turn a signal into Ctrl+C"
local OLD_PATHS, COPIES = "the saves are keyed by a Linux path", "it installs the Linux program"

return {
  ["names and help texts stay text in the new script"] = NAMES,
  ["a script's text cannot drive the terminal"] = NAMES,
  ["Ctrl+C keeps the finished rows, and a terminal shows progress"] = SIGNALS,
  ["an interrupted run keeps its trace and recording"] = SIGNALS,
  ["a recording is kept when the terminal is closed"] = SIGNALS,
  ["a game that is rewritten while it plays keeps its saves"] = SIGNALS,
  ["a terminal shows progress, and Ctrl+C keeps what was found"] = SIGNALS,
  ["a cut-off, mistyped, newer or oversized code is named as that"] = "a command line has 32,767 characters at most",
  ["with no display, playing says so and leaves an old recording alone"] = "Windows always has a display",
  ["it names no home folder, and still finds the game's pictures"] = "Wine chooses the home folder",
  ["offers a variant for a game that is read-only, packed, shared or installed"] = COPIES,
  ["a share code carries them"] = COPIES,
  ["what 0.1.0 kept under a path is carried over, once"] = OLD_PATHS,
  ["a best score from 0.1.0 is still Flappy's"] = OLD_PATHS,
  ["saves-1.json opens"] = OLD_PATHS,
  ["identities-1.json opens"] = OLD_PATHS,
  ["keeps a link and the file's permissions"] = "they are Unix's",
  ["80 seconds are 80 seconds on a card with eight channels"] = "the card is simulated by ALSA",
}
