# shellcheck shell=bash
# Debian packages that are unpacked under build/ and never installed, so that none of them can start
# a service or change the machine. It has an apt state of its own for that.

# shellcheck source=scripts/lib/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# unpacked_tree NAME ARCHITECTURE APT-ARGUMENT...
# Prints a folder that holds the packages with what they need: all of that for another architecture,
# and for this machine's only what is not installed.
unpacked_tree() {
  local folder=$root/build/packages/$1 architecture=$2
  shift 2
  [ -d "$folder" ] || unpack_tree "$folder" "$architecture" "$@" >&2 || return
  echo "$folder"
}

unpack_tree() {
  local folder=$1 architecture=$2 state=$root/build/packages/apt-$2 mirror release package
  shift 2
  read -r mirror release < <(debian_mirror)
  rm -rf "$folder.part" "$state/archives"
  mkdir -p "$folder.part" "$state"/{lists,archives}/partial "$state/none"
  printf "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror %s main\n" \
    "$release" "$release-backports" >"$state/sources.list"
  local status=/var/lib/dpkg/status
  [ "$architecture" = "$(dpkg --print-architecture)" ] || status=/dev/null
  local apt=(apt-get -qq -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture"
    -o "APT::Sandbox::User=$(id -un)" -o "Dir::Cache=$state" -o "Dir::State::Lists=$state/lists"
    -o "Dir::State::status=$status" -o "Dir::Etc::SourceList=$state/sources.list"
    -o "Dir::Etc::SourceParts=$state/none" -o Debug::NoLocking=1 -o Acquire::Languages=none)
  echo "Unpacking $*"
  "${apt[@]}" update &&
    "${apt[@]}" install --download-only --reinstall --no-install-recommends -y "$@" || return
  for package in "$state"/archives/*.deb; do
    dpkg -x "$package" "$folder.part" || return
  done
  rm -rf "$state/archives"
  [ $status != /dev/null ] || keep_links_inside "$folder.part"
  mv "$folder.part" "$folder"
}

# A sysroot's absolute links would lead to this machine's files.
keep_links_inside() {
  local link
  find "$1" -type l -lname '/*' | while read -r link; do
    ln -sfn "$(realpath -ms --relative-to "${link%/*}" "$1$(readlink "$link")")" "$link"
  done
}
