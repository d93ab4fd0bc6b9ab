# Every pinned source. Each archive is also a source package of this release of Debian.
set(DEBIAN_RELEASE trixie)

pipit_pin(lua lua5.4_5.4.7.orig.tar.gz
          9fbf5e28ef86c69858f6d3d34eccc32e911c1a28b4120ff3e84aaa70cfbf1e30
          https://www.lua.org/ftp/lua-5.4.7.tar.gz)
pipit_pin(chipmunk chipmunk_7.0.3.orig.tar.gz
          1e6f093812d6130e45bdf4cb80280cb3c93d1e1833d8cf989d554d7963b7899a
          https://github.com/slembcke/Chipmunk2D/archive/Chipmunk-7.0.3.tar.gz)
