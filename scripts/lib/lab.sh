# shellcheck shell=bash
# Real servers to try targets on: sshd, adbd and Slurm. They are unpacked, never installed, and run
# on loopback in namespaces for the network, mounts and processes, which end with the script. All
# their files are in $lab, which is in memory. It needs root.

# shellcheck source=scripts/lib/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/packages.sh"

lab=/run/lab
packages=$root/build/packages
multiarch=$(uname -m)-linux-gnu

is_in_lab() {
  [ -n "${LAB_OUTER_NETWORK:-}" ] && [ "$(readlink /proc/self/ns/net)" != "$LAB_OUTER_NETWORK" ]
}

# fetch_servers NAME...: any of sshd, adb, slurm and arm64.
fetch_servers() {
  local name own release
  own=$(dpkg --print-architecture)
  read -r _ release < <(debian_mirror)
  for name in "$@"; do
    case $name in
      sshd) unpacked_tree sshd "$own" openssh-server ;;
      adb) unpacked_tree adb "$own" -t "$release-backports" adb adbd ;;
      slurm) unpacked_tree slurm "$own" slurmctld slurmd slurm-client munge ;;
      arm64) unpacked_tree qemu "$own" qemu-user-static &&
        unpacked_tree arm64 arm64 pocl-opencl-icd ocl-icd-opencl-dev ;;
    esac >/dev/null
  done
  cc -o "$packages/confine" "$root/tests/targets/confine.c"
}

# Starts the calling script again, with these arguments, in the namespaces.
enter_lab() {
  local run=(env)
  [ "$(id -u)" = 0 ] || run=(sudo --preserve-env env "PATH=$PATH")
  exec "${run[@]}" "LAB_OUTER_NETWORK=$(readlink /proc/self/ns/net)" \
    unshare --net --mount --uts --pid --mount-proc --kill-child bash "$0" "$@"
}

# What the script does first when it is there.
furnish_lab() {
  is_in_lab || { echo "This must run in a network namespace of its own." >&2 && exit 2; }
  ip link set lo up
  ip address add 127.0.0.2/8 dev lo # With only 127.0.0.1, Slurm resolves no name.
  hostname localhost
  mount -t tmpfs -o mode=755 lab /run
  [ ! -d /dev/bus/usb ] || mount -t tmpfs none /dev/bus/usb # Keeps adb away from a real phone.
  mkdir -p "$lab"/{bin,logs,home/.ssh} /run/sshd
  printf '%s\n' "root:x:0:0::$lab/home:/bin/sh" "sshd:x:101:65534::/run/sshd:/bin/false" \
    "user:x:1000:1000::/home/user:/bin/bash" "nobody:x:65534:65534::/:/bin/false" >"$lab/passwd"
  printf '%s\n' 'root:*:1::::::' 'user:*:1::::::' >"$lab/shadow"
  mount --bind "$lab/passwd" /etc/passwd
  mount --bind "$lab/shadow" /etc/shadow
  unset OCL_ICD_VENDORS OCL_ICD_FILENAMES XDG_CACHE_HOME XDG_DATA_HOME SSH_AUTH_SOCK \
    "${!ADB_@}" "${!ANDROID_@}" "${!SLURM_@}"
  export HOME=$lab/home PATH=$lab/bin:$root/build/release/bin:$PATH
}

# await COMMAND...: waits until it succeeds.
await() {
  local deadline=$((SECONDS + 60))
  until "$@" >/dev/null 2>&1; do
    [ $SECONDS -lt $deadline ] || { echo "Gave up waiting for: $*" >&2 && return 1; }
    sleep 0.05
  done
}

is_listening() {
  [ -n "$(ss -Hltn "sport = :$1")" ]
}

# add_tool TREE PATH: puts a program of an unpacked tree on PATH, without Debian's suffix `-wlm`.
add_tool() {
  local libraries=$packages/$1/usr/lib/$multiarch name
  name=$(basename "$2" -wlm)
  printf '#!/usr/bin/env bash\nLD_LIBRARY_PATH=%q exec %q "$@"\n' \
    "$libraries:$libraries/android:$libraries/slurm-wlm:$packages/$1/lib/$multiarch" \
    "$packages/$1/$2" >"$lab/bin/$name"
  chmod +x "$lab/bin/$name"
}

# new_machine NAME: its root is $lab/NAME. It shares this machine's /usr and /etc, except for
# /usr/local and /etc/OpenCL, and sees none of the files that are being tested. It has PoCL.
new_machine() {
  local top=$lab/$1 folder
  mkdir -p "$top"/{home/user,local,opencl/vendors,run/sshd,tmp} "$top$lab/home"
  chmod 1777 "$top/tmp"
  chown 1000 "$top/home/user"
  cp /etc/OpenCL/vendors/pocl.icd "$top/opencl/vendors"
  for folder in /bin /sbin /lib /lib64; do
    [ ! -L $folder ] || cp -P $folder "$top"
  done
  for folder in /usr /etc /dev /proc /sys "$packages" "$lab/bin"; do
    mkdir -p "$top$folder"
    mount --rbind "$folder" "$top$folder"
    mount --make-rprivate "$top$folder"
  done
  mount -o remount,bind,ro "$top/usr"
  mount -o remount,bind,ro "$top/etc"
  mount --bind "$top/local" "$top/usr/local"
  mount --bind "$top/opencl" "$top/etc/OpenCL"
}

# start_sshd MACHINE PORT: `ssh MACHINE` then logs in as a user who is not root.
start_sshd() {
  local top=$lab/$1
  [ -f "$HOME/.ssh/id_ed25519" ] || ssh-keygen -q -t ed25519 -N '' -f "$HOME/.ssh/id_ed25519"
  ssh-keygen -q -t ed25519 -N '' -f "$top/host_key"
  cp "$HOME/.ssh/id_ed25519.pub" "$top/authorized_keys"
  printf '%s\n' "ListenAddress 127.0.0.1:$2" "HostKey /host_key" "PidFile none" "StrictModes no" \
    "AuthorizedKeysFile /authorized_keys" "PasswordAuthentication no" "MaxStartups 100" \
    "Subsystem sftp internal-sftp" >"$top/sshd_config"
  printf 'Host %s\n  HostName 127.0.0.1\n  Port %s\n  User user\n  BatchMode yes\n' "$1" "$2" \
    >>"$HOME/.ssh/config"
  echo "[127.0.0.1]:$2 $(<"$top/host_key.pub")" >>"$HOME/.ssh/known_hosts"
  add_tool sshd usr/sbin/sshd
  chroot "$top" "$lab/bin/sshd" -D -e -f /sshd_config 2>"$lab/logs/$1" &
  await is_listening "$2"
}

# start_adbd MACHINE PORT: its serial is 127.0.0.1:PORT. `confine` proves the isolation or refuses.
start_adbd() {
  local libraries=$packages/adb/usr/lib/$multiarch
  "$packages/confine" "${LAB_OUTER_NETWORK:-}" true || return
  add_tool adb usr/lib/android-sdk/platform-tools/adb
  "$packages/confine" "$LAB_OUTER_NETWORK" env -i PATH=/usr/sbin:/usr/bin "ADBD_PORT=$2" \
    "LD_LIBRARY_PATH=$libraries:$libraries/android" chroot "$lab/$1" \
    "$packages/adb/usr/lib/android-sdk/platform-tools/adbd" >"$lab/logs/$1" 2>&1 &
  export ADB_MDNS=0 ADB_EMU=0
  await is_listening "$2"
  adb connect "127.0.0.1:$2" >/dev/null 2>&1
  await adb -s "127.0.0.1:$2" shell true
}

# One node with two processors, in the partitions `main` and `other`.
start_slurm() {
  local tool state=$lab/slurm
  for tool in sbin/{munged,slurm{ctld,d,stepd}-wlm} bin/{srun,sinfo,squeue,scancel,scontrol}; do
    add_tool slurm "usr/$tool"
  done
  mkdir -p "$state"/{control,spool,sbin}
  # slurmd starts slurmstepd from a path that is compiled into it.
  cp "$lab/bin/slurmstepd" "$state/sbin"
  mount -t overlay -o "lowerdir=$state/sbin:/usr/sbin" overlay /usr/sbin
  (umask 077 && head -c 128 /dev/urandom >"$state/key")
  munged --foreground --force --key-file "$state/key" --socket "$state/munge" \
    --pid-file "$state/munge.pid" --seed-file "$state/seed" 2>"$lab/logs/munged" &
  export SLURM_CONF=$state/slurm.conf
  cat >"$SLURM_CONF" <<END
ClusterName=lab
SlurmctldHost=localhost(127.0.0.1)
CommunicationParameters=NoInAddrAny,NoCtldInAddrAny
AuthInfo=socket=$state/munge
PluginDir=$packages/slurm/usr/lib/$multiarch/slurm-wlm
StateSaveLocation=$state/control
SlurmdSpoolDir=$state/spool
SlurmctldPidFile=$state/slurmctld.pid
SlurmdPidFile=$state/slurmd.pid
JobCompType=jobcomp/filetxt
JobCompLoc=$lab/logs/jobs
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
SelectType=select/cons_tres
SelectTypeParameters=CR_CPU
SlurmdParameters=config_overrides
NodeName=localhost NodeAddr=127.0.0.1 CPUs=2
PartitionName=main Nodes=localhost Default=YES
PartitionName=other Nodes=localhost
END
  await test -S "$state/munge"
  slurmctld -D 2>"$lab/logs/slurmctld" &
  slurmd -D -N localhost 2>"$lab/logs/slurmd" &
  await sh -c 'sinfo -ho %t | grep -x idle'
}
