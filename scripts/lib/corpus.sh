# shellcheck shell=bash
# Real kernels from Debian's packages, without installing the programs that they belong to.

# shellcheck source=scripts/lib/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# unpacked PACKAGE: prints the folder under build/ that holds its files, fetching it the first time.
unpacked() {
  local folder=$root/build/corpus/$1
  if [ ! -d "$folder" ]; then
    rm -rf "$folder.part"
    mkdir -p "$folder.part"
    (cd "$folder.part" && apt-get download -qq "$1" && dpkg -x ./*.deb . && rm ./*.deb) >&2 || return
    mv "$folder.part" "$folder"
  fi
  echo "$folder"
}
