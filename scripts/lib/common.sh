# shellcheck shell=bash
# What every script starts with. The working directory stays the caller's, so that relative arguments work.

set -euo pipefail
shopt -s inherit_errexit

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd -P)
readonly root

say() { printf '==> %s\n' "$*" >&2; }

# fail CODE MESSAGE: the codes are rooftune's own, 2 for bad input and 3 for a machine that lacks something.
fail() {
  printf 'error: %s\n' "${*:2}" >&2
  exit "$1"
}

has_program() { command -v "$1" >/dev/null; }

# Prints the comment at the top of the script and exits, if the first argument asks for help.
help_if_asked() {
  if [[ ${1:-} == -h || ${1:-} == --help ]]; then
    sed -n '2,/^[^#]/s/^# \?//p' "$0"
    exit
  fi
}

source "$root/scripts/lib/packages.sh"
source "$root/scripts/lib/conda.sh"
source "$root/scripts/lib/toolkit.sh"

# Users can do without MPI, but CI and the lint cover the code that uses it. Any implementation will do.
require_mpi() { require_packages libopenmpi-dev=mpicxx openmpi-bin=mpirun; }

# configure PRESET [CMAKE_OPTION...]: installs what the build lacks, sets `toolkit`, and configures.
configure() {
  local output
  require_packages g++=g++ cmake=cmake ninja-build=ninja nlohmann-json3-dev=nlohmann/json.hpp \
    libcli11-dev=CLI/CLI.hpp libspdlog-dev=spdlog/spdlog.h libfmt-dev=fmt/format.h libxxhash-dev=xxhash.h \
    zlib1g-dev=zlib.h rapidjson-dev=rapidjson/reader.h libgtest-dev=gtest/gtest.h libgmock-dev=gmock/gmock.h
  require_toolkit
  output=$(cmake -S "$root" --preset "$1" -DCUDAToolkit_ROOT="$toolkit" "${@:2}" 2>&1) ||
    fail 3 "CMake could not configure the build:"$'\n'"$output"
}

# build TARGET [CMAKE_OPTION...]: an optimised build in build/.
build() {
  configure default "${@:2}"
  say "Building $1, with the CUDA Toolkit in $toolkit"
  cmake --build "$root/build" --target "$1" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}"
}
