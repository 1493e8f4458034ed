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

# Options like those that hashcat gives a device of no known vendor.
# shellcheck disable=SC2034
hashcat_options="-DXM2S(x)=#x -DM2S(x)=XM2S(x) -DKERNEL_STATIC -DINCLUDE_PATH=. -DLOCAL_MEM_TYPE=1 \
  -DVENDOR_ID=64 -DCUDA_ARCH=0 -DVECT_SIZE=1 -DDEVICE_TYPE=4 -DDGST_R0=0 -DDGST_R1=3 -DDGST_R2=2 \
  -DDGST_R3=1 -DDGST_ELEM=32 -DKERN_TYPE=0 -DATTACK_EXEC=11 -DATTACK_KERN=0 -DATTACK_MODE=0 \
  -DFIXED_LOCAL_SIZE=4 -DFIXED_LOCAL_SIZE_COMP=4 -DSCRYPT_N=1024 -DSCRYPT_R=1 -DSCRYPT_P=1 \
  -DSCRYPT_TMTO=1 -DSCRYPT_TMP_ELEM=8"
