# shellcheck shell=bash
# Debian and Ubuntu packages. Apt is called only for what a probe cannot find, so a ready machine needs no network.

# is_present PROBE: a header, an absolute path or a program.
is_present() {
  case $1 in
    *.h | *.hpp) printf '#if !__has_include(<%s>)\n#error\n#endif\n' "$1" | g++ -E -x c++ - &>/dev/null ;;
    /*) [[ -e $1 ]] ;;
    *) has_program "$1" ;;
  esac
}

# Prints why packages cannot be installed, or nothing if they can.
apt_obstacle() {
  if ! has_program apt-get; then
    echo "this machine has no apt"
  elif ((EUID != 0)) && ! { has_program sudo && sudo true; }; then
    echo "installing needs root or sudo"
  fi
}

apt_get() {
  local as_root=()
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=300 "$@" </dev/null >&2
}

# One unreachable source fails the update, though the lists that matter may have arrived.
update_package_lists() { apt_get update || say "Some package lists could not be updated"; }

apt_offers() {
  [[ -z $(apt_obstacle) ]] && update_package_lists && apt-get --simulate install "$@" &>/dev/null
}

# require_packages PACKAGE=PROBE...
require_packages() {
  local pair obstacle missing=()
  for pair; do
    is_present "${pair#*=}" || missing+=("${pair%%=*}")
  done
  ((${#missing[@]} > 0)) || return 0

  obstacle=$(apt_obstacle)
  [[ -z $obstacle ]] ||
    fail 3 "$obstacle. Have these packages or their equivalents installed, and run this again: ${missing[*]}"
  say "Installing with apt: ${missing[*]}"
  update_package_lists
  apt_get install --yes --no-install-recommends "${missing[@]}" ||
    fail 3 "apt could not install ${missing[*]}. Check the network and apt's sources (Ubuntu needs universe)."
}
