# The whole toolchain. ./run installs it, and installs afresh when this file changes.
channels:
  - conda-forge
dependencies:
  - gxx=14.4
  - cmake=4.4
  - ninja=1.13
  - clang-tools=19.1
  - shellcheck=0.11
  # Later Emscripten builds on conda-forge come with a Binaryen that cannot link at -Oz.
  - emscripten=3.1.58
  - binaryen=117
  - nodejs=24.16
  - cpp-httplib=0.43.2
  - rapidjson=1.1.0.post20250205
  - libsqlite=3.54
  - gtest=1.18
  - openssl=3.6
  - zstd=1.5
  - brotli=1.2
  - libiconv=1.18
  - jwt-cpp=0.7
  - libsodium=1.0.22
  - yaml=0.2.5
  - cmark-gfm=0.29.0.gfm.8
  - cli11=2.7
