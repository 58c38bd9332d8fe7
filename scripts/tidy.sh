# shellcheck shell=bash
# Runs clang-tidy over the native build, its tests, and the WASM binding.

tidy() {
  cmake --preset lint --fresh --log-level=WARNING
  # run-clang-tidy succeeds when no file matches.
  grep -q /Unity/ build/lint/compile_commands.json || fail "build/lint has no units for clang-tidy to check"
  run-clang-tidy -quiet -p build/lint -j "$(nproc)" -config-file .clang-tidy \
    -extra-arg="-isystem$MCPSTACK_TOOLCHAIN/include" '/Unity/'

  local flags
  read -ra flags <<<"$(em++ --cflags)"
  clang-tidy --quiet wasm/*.cpp -- "${flags[@]}" -std=c++23 -I. -isystem build/wasm/include
}
