# shellcheck shell=bash
# Finds a CUDA Toolkit, or installs the part that rooftune needs.

# Prints the oldest of the versions given.
oldest() { printf '%s\n' "$@" | sort --version-sort | sed -n 1p; }

is_at_least() { [[ $(oldest "$1" "$2") == "$2" ]]; }

# toolkit_target FOLDER: prints the folder that has NVRTC's include/. Conda keeps it under targets/.
toolkit_target() {
  local target
  for target in "$1" "$1"/targets/*; do
    if [[ -e $target/include/nvrtc.h ]]; then
      echo "$target"
      return
    fi
  done
  return 1
}

is_usable_toolkit() {
  local version
  version=$("$1/bin/nvcc" --version 2>/dev/null | sed -n 's/.*release \([0-9.]*\),.*/\1/p') &&
    is_at_least "${version:-0}" 12.0 && toolkit_target "$1" >/dev/null
}

# 13.0, unless the driver or a GPU needs an older one.
toolkit_version() {
  local driver capability limits=(13.0)
  driver=$(nvidia-smi 2>/dev/null | sed -n 's/.*CUDA[A-Z ]* Version *: *\([0-9][0-9.]*\).*/\1/p') || true
  # No toolkit that rooftune accepts could run on a driver older than 12.0.
  if is_at_least "${driver:-0}" 12.0; then limits+=("$driver"); fi
  # CUDA 13 cannot compile for GPUs before Turing.
  while read -r capability; do
    if [[ $capability == [0-9]*.[0-9] ]] && ! is_at_least "$capability" 7.5; then limits+=(12.9); fi
  done < <(nvidia-smi --query-gpu=compute_cap --format=csv,noheader 2>/dev/null)
  oldest "${limits[@]}"
}

# Sets `toolkit` to the toolkit's folder.
require_toolkit() {
  local nvcc version
  nvcc=$(realpath --quiet "$(command -v nvcc)") || true
  for toolkit in "${CUDAToolkit_ROOT:-}" "${CUDA_HOME:-}" "${nvcc%/bin/nvcc}" /usr/local/cuda; do
    if [[ -n $toolkit ]] && is_usable_toolkit "$toolkit"; then return; fi
  done
  version=$(toolkit_version)
  toolkit=${downloads:?}/cuda
  [[ -d $toolkit ]] || say "No CUDA Toolkit 12+ with NVRTC in CUDAToolkit_ROOT, CUDA_HOME, PATH or /usr/local/cuda"
  require_conda cuda "cuda-version>=12.0,<=$version" cuda-nvcc-impl cuda-nvrtc-dev cuda-cudart-dev cuda-driver-dev \
    cuda-cccl
}
