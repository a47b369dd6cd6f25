# shellcheck shell=bash
# How scripts/lint runs clang-tidy. Most of a file's time would go into the headers that it shares with others, so the
# libraries' are precompiled, and a folder's files are screened as one.

readonly lint_build=${root:?}/build-lint
# What a file's neighbours would hide, or would set off.
readonly own_checks='clang-diagnostic-*,-clang-diagnostic-deprecated-declarations,misc-unused-using-decls,
misc-unused-alias-decls,readability-duplicate-include'

# tidy_one COMMAND...: prints a file's findings in one piece, so that parallel runs do not interleave.
tidy_one() {
  local output
  output=$("$@" 2>&1) && return
  printf '%s\n' "$output"
  return 1
}
export -f tidy_one

# tidy_each OPTION...: runs clang-tidy on the files that standard input lists, one on each core.
tidy_each() {
  xargs --null --replace --max-procs="$(nproc)" bash -c 'tidy_one "$@"' - "${clang_tidy:?}" --quiet {} "$@"
}

# joined_for FILE: prints where it is joined with its folder's other files, unless it is a program of its own.
joined_for() {
  local file
  file=$(realpath --relative-to="$root" "$1")
  [[ $file == @(models|tuner)/* && $file != */main.cpp && ($file != */tests/* || $file == *_test.cpp) ]] || return 0
  echo "$lint_build/joined/${file%/*}"
}

# screen FILE...: adds the files of each folder that has no findings to `screened`, and the others to `unscreened`.
screen() {
  local file folder
  local -A joined=() folder_of=()
  rm -rf "$lint_build/joined"
  for file; do
    folder=$(joined_for "$file")
    [[ -n $folder ]] || continue
    mkdir -p "$folder"
    # It has the name of a real file, so that clang-tidy gives it that file's flags.
    joined[$folder]=${joined[$folder]:-$folder/${file##*/}}
    cat "$file" >>"${joined[$folder]}"
    folder_of[$file]=$folder
  done
  # shellcheck disable=SC2016
  ((${#joined[@]} == 0)) || printf '%s\0' "${joined[@]}" |
    xargs --null --replace --max-procs="$(nproc)" bash -c '"${@:2}" "$1" &>"$1.log" && touch "${1%/*}/clean"; true' - {} \
      "$clang_tidy" "${options[@]}" --extra-arg=-w --checks=-readability-duplicate-include
  for file; do
    folder=${folder_of[$file]:-}
    if [[ -n $folder && -e $folder/clean ]]; then screened+=("$file"); else unscreened+=("$file"); fi
  done
}

# tidy_host_code HEADER FILE...: every check runs on every file, either alone or in a folder that had no findings.
tidy_host_code() {
  local precompiled=$lint_build/$1.pch screened=() unscreened=() options status=0
  "${clang:?}" -x c++-header -std=c++20 -fPIC -DFMT_HEADER_ONLY=1 -DGTEST_HAS_PTHREAD=1 -I "$root" \
    -fpch-instantiate-templates -w "$root/tuner/$1.h" -o "$precompiled" || return
  options=(-p "$lint_build" "--extra-arg="{-O0,-UNDEBUG,-include-pch,"$precompiled"}
    "--extra-arg=-isystem$(toolkit_target "${toolkit:?}")/include")
  screen "${@:2}"
  ((${#screened[@]} == 0)) || printf '%s\0' "${screened[@]}" | tidy_each "${options[@]}" --checks="-*,$own_checks" ||
    status=1
  ((${#unscreened[@]} == 0)) || printf '%s\0' "${unscreened[@]}" | tidy_each "${options[@]}" || status=1
  return "$status"
}

check_host_code() {
  say "clang-tidy: $# host files"
  local file tests=() others=() status=0
  for file; do
    if [[ $(realpath "$file") == */tests/* ]]; then tests+=("$file"); else others+=("$file"); fi
  done
  ((${#others[@]} == 0)) || tidy_host_code precompiled "${others[@]}" || status=1
  ((${#tests[@]} == 0)) || tidy_host_code precompiled_tests "${tests[@]}" || status=1
  return "$status"
}

check_device_code() {
  local target flags prelude=$lint_build/cuda_prelude.pch
  say "clang-tidy: $# device files"
  target=$(toolkit_target "$toolkit")
  # Clang's CUDA prelude includes this header of cuRAND, which a partial toolkit lacks.
  touch "$lint_build/curand_mtgp32_kernel.h" "$lint_build/empty.cuh"
  # Without an SDK version, Clang turns <<<>>> into a call that CUDA no longer has.
  flags=(-x cuda -std=c++20 --cuda-device-only --cuda-gpu-arch=sm_90 -nocudalib --cuda-path="$target"
    -isystem "$target/include/cccl" -idirafter "$lint_build" -I "$root" -I "$root/kernels"
    -Xclang -target-sdk-version=12.0 -Wno-unknown-cuda-version -Wno-pragma-once-outside-header)
  "$clang" "${flags[@]}" -S -Xclang -emit-pch "$lint_build/empty.cuh" -o "$prelude" || return
  printf '%s\0' "$@" | tidy_each --config-file="$root/kernels/.clang-tidy" -- "${flags[@]}" -include-pch "$prelude"
}
