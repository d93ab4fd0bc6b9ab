# Every pinned source. Each archive is also a source package of this release of Debian. Where Debian
# has repacked one, the address is that of its permanent copy. None is under the GPL or the LGPL.
set(DEBIAN_RELEASE trixie)

# Compiled into every build.
pipit_pin(lua lua5.4_5.4.7.orig.tar.gz
  9fbf5e28ef86c69858f6d3d34eccc32e911c1a28b4120ff3e84aaa70cfbf1e30
  https://www.lua.org/ftp/lua-5.4.7.tar.gz
  src/lua.h)
pipit_pin(chipmunk chipmunk_7.0.3.orig.tar.gz
  1e6f093812d6130e45bdf4cb80280cb3c93d1e1833d8cf989d554d7963b7899a
  https://github.com/slembcke/Chipmunk2D/archive/Chipmunk-7.0.3.tar.gz
  LICENSE.txt)
pipit_pin(qrcodegen qr-code-generator_1.8.0.orig.tar.gz
  2ec0a4d33d6f521c942eeaf473d42d5fe139abcfa57d2beffe10c5cf7d34ae60
  https://github.com/nayuki/QR-Code-generator/archive/v1.8.0.tar.gz
  c/qrcodegen.h)
pipit_pin(unibreak libunibreak_6.1.orig.tar.gz
  890674996168ef5ba143d80d49ab8b61594a4eb70198dcac76caf6e1bd264a41
  https://github.com/adah1972/libunibreak/archive/libunibreak_6_1.tar.gz
  LICENCE)

# File formats, for a standalone build.
pipit_pin(zlib zlib_1.3.dfsg+really1.3.1.orig.tar.gz
  60dd315c07f616887caa029408308a018ace66e3d142726a97db164b3b8f69fb
  https://snapshot.debian.org/file/3b19b81105d3436095134a648c521b678905eaac
  LICENSE)
pipit_pin(libzip libzip_1.11.3.orig.tar.xz
  9509d878ba788271c8b5abca9cfde1720f075335686237b7e9a9e7210fe67c1b
  https://libzip.org/download/libzip-1.11.3.tar.xz
  LICENSE)
pipit_pin(jansson jansson_2.14.orig.tar.gz
  c739578bf6b764aa0752db9a2fdadcfe921c78f1228c7ec0bb47fa804c55d17b
  https://github.com/akheron/jansson/archive/v2.14.tar.gz
  LICENSE)
pipit_pin(expat expat_2.9.0.orig.tar.gz
  6e8ce7b52ebbaa423c59becc7cf1e6875c42e49228c062ac8123c10e700cec27
  https://snapshot.debian.org/file/757c277106dfab05e1ad895d31ed63c82b438c04
  expat/COPYING)
pipit_pin(utf8proc utf8proc_2.9.0.orig.tar.gz
  18c1626e9fc5a2e192311e36b3010bfc698078f692888940f1fa150547abb0c1
  https://github.com/JuliaStrings/utf8proc/archive/v2.9.0.tar.gz
  LICENSE.md)
pipit_pin(giflib giflib_5.2.2.orig.tar.gz
  be7ffbd057cadebe2aa144542fd90c6838c6a083b5e8a9048b8ee3b66b29d5fb
  https://downloads.sourceforge.net/giflib/giflib-5.2.2.tar.gz
  COPYING)

# Window, sound, pictures and text, for a standalone desktop build. Debian's SDL_mixer comes without
# its MP3 decoder, minimp3, so that is taken from the copy in SFML's archive.
pipit_pin(sdl libsdl2_2.32.4+dfsg.orig.tar.gz
  d364cded8bf41f3f503014d3fb6473f1a7077ff468da1638dae4a6bec6ef2277
  https://snapshot.debian.org/file/6149e281f0be0a48f9f45f070d35c26a12e464ae
  LICENSE.txt src/video/yuv2rgb/LICENSE src/hidapi/LICENSE-orig.txt)
pipit_pin(sdl_image libsdl2-image_2.8.8+dfsg.orig.tar.gz
  3d807efed04b0b567f2a2dec4f899e90d1527be30f1450ad26215f2cd9956759
  https://snapshot.debian.org/file/f785bb24cc66bb9a80a2509b35f46ed2baf160d0
  LICENSE.txt)
pipit_pin(sdl_mixer libsdl2-mixer_2.8.1+dfsg.orig.tar.gz
  8029c1a0484eda9cabb517ed715989dbcb66c896a2f07e300a196ba81f888fa4
  https://snapshot.debian.org/file/c2da33bf9bf746c8c41e61fcf62f97b34a10dee1
  LICENSE.txt)
pipit_pin(sdl_ttf libsdl2-ttf_2.24.0+dfsg.orig.tar.gz
  13cc12b24e28323e1ea257630ae6cc7617e3b34fee7ac70c7a81200b89967bf8
  https://snapshot.debian.org/file/f998794a451def698815e2573f937eef0a9772d3
  LICENSE.txt)
pipit_pin(minimp3 libsfml_2.6.2+dfsg.orig.tar.xz
  291e4629d0bcb18dfdf5ba5abf9240afdb31c15496d5078e2c7f540311855b68
  https://snapshot.debian.org/file/c07e7f033c61c48554b9cb29b5f50b14065a38e6) # in the public domain
pipit_pin(freetype freetype_2.13.3+dfsg.orig.tar.xz
  686ec73cbf6783b245dd068a09ce807b729ac0f8a46dd70f7867923c32fdf4de
  https://snapshot.debian.org/file/66e7e402e4f262f2dbb7577734717c98cfbeb59c
  docs/FTL.TXT)
pipit_pin(harfbuzz harfbuzz_10.2.0.orig.tar.xz
  620e3468faec2ea8685d32c46a58469b850ef63040b3565cde05959825b48227
  https://github.com/harfbuzz/harfbuzz/releases/download/10.2.0/harfbuzz-10.2.0.tar.xz
  COPYING)
pipit_pin(icu icu_76.1.orig.tar.gz
  dfacb46bfe4747410472ce3e1144bf28a102feeaa4e3875bac9b4c6cf30f4f3e
  https://github.com/unicode-org/icu/releases/download/release-76-1/icu4c-76_1-src.tgz
  LICENSE)
pipit_pin(pixman pixman_0.44.0.orig.tar.gz
  89a4c1e1e45e0b23dffe708202cb2eaffde0fe3727d7692b2e1739fec78a7dac
  https://www.cairographics.org/releases/pixman-0.44.0.tar.gz
  COPYING)
