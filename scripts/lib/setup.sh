# shellcheck shell=bash
# What the scripts share: the checkout's root, their arguments, installing packages, and building.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)

# Prints the script's opening comment, and ends it.
usage() {
  sed -n '1d; /^# shellcheck/d; s/^# \?//p; t; q' "$0" >&2
  exit 2
}

# require_parts PREFIX NAME...: for each name, the script must have the function PREFIX_NAME.
require_parts() {
  local name
  for name in "${@:2}"; do
    declare -F "$1_${name//-/_}" >/dev/null || usage
  done
}

# Goes into a new folder, $work, which is deleted when the script ends.
enter_scratch_folder() {
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  cd "$work" || exit
}

# Prints the lines of packages.txt for the given groups, without the group.
package_lines() {
  local group
  for group in "$@"; do
    sed -n "s/^$group  *//p" "$root/scripts/packages.txt"
  done
}

as_root() {
  if [ "$(id -u)" = 0 ]; then
    "$@"
  elif command -v sudo >/dev/null; then
    sudo "$@"
  else
    echo "This needs root, and there is no sudo. Install those packages as root, and try again." >&2
    exit 2
  fi
}

# Installs the packages of the given groups that are missing.
install_packages() {
  if ! command -v apt-get >/dev/null; then
    echo "This system has no apt, so nothing is installed for you. A C++20 compiler is needed," \
      "and these (with their names in Debian):" >&2
    package_lines "$@" | sed 's/^/  /' >&2
    return
  fi
  local package missing=()
  command -v "${CXX:-c++}" >/dev/null || missing+=(g++)
  while read -r package _; do
    dpkg-query -W -f '${db:Status-Status}\n' "$package" 2>/dev/null | grep -qx installed ||
      missing+=("$package")
  done < <(package_lines "$@")
  [ ${#missing[@]} != 0 ] || return 0
  echo "Installing ${missing[*]}" >&2
  as_root apt-get update -qq
  as_root env DEBIAN_FRONTEND=noninteractive apt-get -o DPkg::Lock::Timeout=600 \
    install -y -qq --no-install-recommends "${missing[@]}" >&2 && return
  echo "apt could not install them. Debian 12 has LLVM 22 in bookworm-security, which must be" \
    "among apt's sources. On another system, see \"From source\" in docs/install.md." >&2
  exit 2
}

# Prints the address of the Debian mirror that apt uses, and the release's name.
debian_mirror() {
  # shellcheck disable=SC2016 # apt expands these.
  local ask=(apt-get indextargets --format '$(REPO_URI) $(CODENAME)' 'Origin: Debian' 'Label: Debian')
  [ -n "$("${ask[@]}")" ] || as_root apt-get update -qq >&2
  "${ask[@]}" | sed -n 1p
}

# Prints the folder of a package that is unpacked under build/ and not installed, for its data.
unpacked_package() {
  local folder=$root/build/packages/$1
  if [ ! -d "$folder" ]; then
    mkdir -p "$folder.part"
    (cd "$folder.part" && apt-get -qq -o APT::Sandbox::User="$(id -un)" download "$1" &&
      dpkg -x ./*.deb . && rm ./*.deb) >&2 || return
    mv "$folder.part" "$folder"
  fi
  echo "$folder"
}

# Prints the prefix of a package from conda-forge, for a driver that Debian lacks.
conda_package() {
  local folder=$root/build/packages/conda-$1
  if [ ! -d "$folder/conda-meta" ]; then
    command -v micromamba >/dev/null || { echo "This script needs micromamba." >&2 && return 1; }
    micromamba create -q -y -p "$folder" -c conda-forge "$1" >&2 || return
  fi
  echo "$folder"
}

# build PRESET [CMAKE-OPTION...]
build() {
  local preset=$1
  shift
  (cd "$root" && cmake --preset "$preset" --log-level=WARNING "$@" >/dev/null &&
    cmake --build --preset "$preset" --parallel "$(nproc)") >&2
}
