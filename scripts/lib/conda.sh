# shellcheck shell=bash
# Packages from conda-forge. They go into .toolkit/ in the checkout, and deleting that folder removes them.

readonly downloads=${root:?}/.toolkit
readonly micromamba_release=2.9.0-0

download_micromamba() {
  local platform checksum url archive=$downloads/micromamba.tar.bz2
  case $(uname -m) in
    x86_64) platform=linux-64 checksum=8761c382127e6363bd9e0a2451aa3ef90d071a79133f736e2f759a3bf13040dd ;;
    aarch64) platform=linux-aarch64 checksum=e705ffeed90ce0659eb546e4b1e1028c9eaf0bc9cc854867b19ac5ce0ba5852f ;;
    *) fail 3 "CUDA runs on x86_64 and aarch64, and this machine is $(uname -m)" ;;
  esac
  url=https://conda.anaconda.org/conda-forge/$platform/micromamba-$micromamba_release.tar.bz2
  require_packages curl=curl bzip2=bzip2 ca-certificates=/etc/ssl/certs/ca-certificates.crt
  say "Downloading micromamba into $downloads"
  curl --fail --silent --show-error --location --retry 3 --connect-timeout 30 --output "$archive" "$url" ||
    fail 3 "could not download $url. Check the network, or put micromamba on PATH."
  [[ $(sha256sum <"$archive") == "$checksum "* ]] || fail 3 "$url does not have the SHA-256 checksum $checksum"
  tar --extract --bzip2 --file "$archive" --directory "$downloads" bin/micromamba
  rm "$archive"
}

# require_conda NAME PACKAGE...: the environment .toolkit/NAME. One that was interrupted is made again.
require_conda() {
  local prefix=$downloads/$1 micromamba=micromamba
  [[ ! -e $prefix/.complete ]] || return 0
  mkdir -p "$downloads"
  if ! has_program micromamba; then
    micromamba=$downloads/bin/micromamba
    [[ -x $micromamba ]] || download_micromamba
  fi
  say "Installing from conda-forge into $prefix: ${*:2}"
  rm -rf "$prefix"
  # With its home in .toolkit/, micromamba writes nothing outside the checkout.
  HOME=$downloads "$micromamba" create --yes --quiet --root-prefix "$downloads/cache" --prefix "$prefix" \
    --override-channels --channel conda-forge "${@:2}" >&2 ||
    fail 3 "could not install ${*:2} from conda-forge. Check the network, or install them another way."
  touch "$prefix/.complete"
}
