# shellcheck shell=bash
# Runs the native tests under sanitizers. Each has a preset and a build folder of its own.

sanitize() {
  local presets=("$@") preset
  ((${#presets[@]} > 0)) || presets=(asan tsan)
  for preset in "${presets[@]}"; do
    [[ $preset == asan || $preset == tsan ]] || fail "unknown sanitizer: $preset (use asan or tsan)"
  done
  build_web
  for preset in "${presets[@]}"; do
    step "Building with $preset"
    configure "$preset"
    cmake --build "build/$preset" --target all native_tests --parallel "$(nproc)"
    step "Running the native tests with $preset"
    ctest --preset "$preset" --parallel "$(nproc)"
  done
}
