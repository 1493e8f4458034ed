# shellcheck shell=bash
# Debian 12 roots with nothing but apt, sudo and one user, `newcomer`. No folder of this machine is
# mounted in one, and its own mounts end with each command, so it can be deleted like any folder.

# shellcheck source=scripts/lib/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# Prints this machine's sources of Debian itself, as those of Debian 12.
debian_12_sources() {
  local release
  read -r _ release < <(debian_mirror)
  # shellcheck disable=SC2016 # apt expands these.
  apt-get indextargets --format 'deb $(REPO_URI) $(CODENAME) main' 'Origin: Debian' 'Component: main' \
    'Identifier: Packages' | sed "s/ $release/ bookworm/" | sort -u
}

# make_bare_root FOLDER
make_bare_root() {
  local mirror proxy=${http_proxy:-}
  read -r mirror _ < <(debian_mirror)
  eval "$(apt-config shell proxy Acquire::http::Proxy)"
  http_proxy=$proxy unshare --mount debootstrap --variant=minbase --include=sudo bookworm "$1" "$mirror"
  rm "$1"/var/cache/apt/archives/*.deb

  # It reaches the mirror as this machine does, and its packages start no service.
  debian_12_sources >"$1/etc/apt/sources.list"
  {
    [ -z "$proxy" ] || echo "Acquire::http::Proxy \"$proxy\";"
    apt-config dump | sed -nE '/^Acquire::(https?::Proxy|Check-)/Ip'
  } >"$1/etc/apt/apt.conf.d/90mirror"
  cp /etc/hosts /etc/resolv.conf "$1/etc"
  printf '#!/bin/sh\nexit 101\n' | install /dev/stdin "$1/usr/sbin/policy-rc.d"

  enter_root "$1" useradd --create-home --shell /bin/bash newcomer
  echo 'newcomer ALL=(ALL) NOPASSWD: ALL' >"$1/etc/sudoers.d/newcomer"
}

# enter_root FOLDER COMMAND...: runs it as root. A chroot would forbid user namespaces.
enter_root() {
  # shellcheck disable=SC2016 # The inner shell expands these.
  env -i PATH=/usr/sbin:/usr/bin:/sbin:/bin LANG=C.UTF-8 \
    unshare --mount --pid --fork --kill-child bash -euc '
      mount --bind "$1" "$1"
      cd "$1"
      mount -t proc proc proc
      mount -t sysfs -o ro sysfs sys
      mount -t tmpfs tmpfs dev/shm
      mount -t devpts -o newinstance,ptmxmode=666 devpts dev/pts
      pivot_root . .
      umount --lazy .
      cd /
      "${@:2}"
      exit # Not before: this shell is process 1, and reaps orphans.' bash "$@" </dev/null
}

# as_newcomer FOLDER SCRIPT [ARGUMENT...]: runs the shell text in that user's home.
as_newcomer() {
  enter_root "$1" setpriv --reuid newcomer --regid newcomer --init-groups --reset-env \
    env PATH=/usr/local/bin:/usr/bin:/bin LANG=C.UTF-8 bash -euo pipefail -c "cd; $2" bash "${@:3}"
}
