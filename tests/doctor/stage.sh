# shellcheck shell=bash
# Sourced in a mount namespace of a test's own. It hides the real machine's drivers and GPUs, leaves
# PoCL registered, and defines the steps by which a test breaks things.

set -eu
vendors=/etc/OpenCL/vendors
pocl=$(cat $vendors/pocl.icd)
libraries=$(dirname "$(realpath "$(cc -print-file-name=libOpenCL.so.1)")")

mkdir "$HOME/dev"
mount --rbind /dev "$HOME/dev"
for folder in /dev /etc/OpenCL /sys/class /sys/bus /sys/module /proc/driver; do
  [ ! -d $folder ] || mount -t tmpfs stage $folder
done
ln -s "$HOME"/dev/{null,zero,urandom,fd} /dev
mkdir $vendors
echo "$pocl" >$vendors/pocl.icd

# hide FOLDER NAME...: once for each folder.
hide() {
  local layer name
  layer=$(mktemp -d -p /dev)
  for name in "${@:2}"; do mknod "$layer/$name" c 0 0; done
  mount -t overlay stage -o "lowerdir=$layer:$1" "$1"
}

# library FILE C-SOURCE [OPTION...]
library() {
  mkdir -p "$(dirname "$1")"
  cc -shared -fPIC -o "$1" -x c - -x none "${@:3}" <<<"$2"
}

# Writes a copy of the system's loader that was built for another prefix, as conda's is.
foreign_loader() {
  mkdir -p "$1"
  LC_ALL=C sed 's|/etc/OpenCL/vendors|/xyz/OpenCL/vendors|' "$libraries/libOpenCL.so.1" \
    >"$1/libOpenCL.so.1"
}

# gpu VENDOR-ID KERNEL-MODULE: what the kernel shows of one. The nodes are plain files.
gpu() {
  local device=/sys/bus/pci/devices/0000:01:00.0
  mkdir -p $device "/sys/bus/pci/drivers/$2" /sys/class/drm/renderD128 /dev/dri
  echo 0x030000 >$device/class
  echo "$1" >$device/vendor
  ln -s "/sys/bus/pci/drivers/$2" $device/driver
  ln -s $device /sys/class/drm/renderD128/device
  touch /dev/dri/renderD128
}

# Registers a stand-in for a vendor's driver, which finds no hardware.
idle_driver() {
  library "$PWD/vendor/$1" 'void* clGetExtensionFunctionAddress(const char* name) { return 0; }'
  echo "$PWD/vendor/$1" >$vendors/vendor.icd
}

# Moves into a root folder that has room for Android's partitions, and runs a script there.
in_android() {
  local root=$HOME/android entry
  mkdir -p "$root"/{system/bin,vendor/{etc,lib,lib64/egl}}
  touch "$root/system/bin/linker64"
  for entry in /*; do
    if [ -L "$entry" ]; then
      cp -P "$entry" "$root"
    elif [ -d "$entry" ] && [ -x "$entry" ]; then
      mkdir "$root$entry" && mount --rbind "$entry" "$root$entry"
    fi
  done
  chroot "$root" bash -euc "$(declare -f doctor mend watched; declare -p vendors visits runner); $1"
}

watched() {
  ls -lAR --full-time /etc/OpenCL . 2>&1 || true
}

# Runs doctor without root's privileges, and keeps its report. It must leave the files alone.
visits=0
runner=(setpriv --bounding-set=-all --inh-caps=-all env)
doctor() {
  local before status=0
  before=$(watched)
  "${runner[@]}" "$CLFORGE" doctor --json "$@" >"$HOME/report" || status=$?
  [ "$before" = "$(watched)" ]
  jq --argjson status $status --arg clinfo "$("${runner[@]}" timeout "${CLINFO_LIMIT:-60}" \
    "$CLINFO" -l 2>/dev/null)" '. + {$status, $clinfo}' "$HOME/report" >"$HOME/visit-$visits"
  visits=$((visits + 1))
}

# mend CAUSE [N]: runs the first, or the Nth from 0, of the commands that doctor gave for it.
mend() {
  local command
  command=$(jq -er --arg cause "$1" "first(.findings[] | select(.rule == \$cause)).commands[${2:-0}]" \
    "$HOME/report")
  eval "$command"
}
