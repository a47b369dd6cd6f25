# shellcheck shell=bash
# The build with the address and undefined-behaviour sanitizers, which the tests and the fuzzer share.

readonly sanitized=${root:?}/build-sanitize

# build_sanitized TARGET [CMAKE_OPTION...]
build_sanitized() {
  require_packages clang-22=clang++-22 libclang-rt-22-dev=/usr/lib/llvm-22/lib/clang/22/lib/linux \
    llvm-22=llvm-symbolizer-22
  configure sanitize "${@:2}"
  say "Building $1 with the sanitizers"
  cmake --build "$sanitized" --target "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}

# without_reports COMMAND...: fails if any process reports a fault, even a worker whose death its supervisor survives.
without_reports() {
  local reports=$sanitized/reports status=0
  rm -rf "$reports"
  mkdir "$reports"
  # The CUDA driver maps memory in the range that the sanitizer would protect.
  ASAN_OPTIONS="log_path='$reports/report':protect_shadow_gap=0" \
    LSAN_OPTIONS="suppressions='$root/scripts/lib/leaks.supp':print_suppressions=0" \
    UBSAN_OPTIONS="log_path='$reports/report':print_stacktrace=1" "$@" || status=$?
  if grep --recursive --no-filename '^SUMMARY:' "$reports"; then
    say "The sanitizers' reports are in $reports"
    status=1
  fi
  return "$status"
}
