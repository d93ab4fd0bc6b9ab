# shellcheck shell=bash
# Gives the script that reads this a Wine of its own, which ends when the script does.
WINEPREFIX=$(mktemp -d)
# Wine's XInput starts a thread, which crashes a program that ends before the thread is under way.
export WINEDLLOVERRIDES="mscoree,mshtml,winemenubuilder.exe,xinput1_4,xinput1_3,xinput9_1_0="
export WINEPREFIX WINEDEBUG=-all LC_ALL=C.UTF-8
unset DISPLAY WAYLAND_DISPLAY

stop_wine() {
    wineserver --kill || true
    wineserver --wait
}

# Its services then outlast each program, which starts ten times as fast. A window needs a new
# start, as they keep to the display that they first saw.
start_wine() {
    stop_wine
    wineserver --persistent
    wineboot >/dev/null 2>&1
}

# Lays out build/windows/ as if installed, with this checkout for its games, as PIPIT_BUILD.
install_in_wine() {
    export PIPIT_BUILD=$WINEPREFIX/bin
    mkdir "$WINEPREFIX"/{bin,share}
    cp build/windows/pipit.{exe,com} tests/windows/pipit "$PIPIT_BUILD"
    ln -s "$PWD" "$WINEPREFIX/share/pipit"
}

trap 'stop_wine; rm -rf "$WINEPREFIX"' EXIT
