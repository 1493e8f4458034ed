# shellcheck shell=bash
# What it takes to build other projects' kernels and to run their tests.

# shellcheck source=scripts/lib/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/setup.sh"

# Options like those that hashcat gives a device of no known vendor.
# shellcheck disable=SC2034
hashcat_options="-DXM2S(x)=#x -DM2S(x)=XM2S(x) -DKERNEL_STATIC -DINCLUDE_PATH=. -DLOCAL_MEM_TYPE=1 \
  -DVENDOR_ID=64 -DCUDA_ARCH=0 -DVECT_SIZE=1 -DDEVICE_TYPE=4 -DDGST_R0=0 -DDGST_R1=3 -DDGST_R2=2 \
  -DDGST_R3=1 -DDGST_ELEM=32 -DKERN_TYPE=0 -DATTACK_EXEC=11 -DATTACK_KERN=0 -DATTACK_MODE=0 \
  -DFIXED_LOCAL_SIZE=4 -DFIXED_LOCAL_SIZE_COMP=4 -DSCRYPT_N=1024 -DSCRYPT_R=1 -DSCRYPT_P=1 \
  -DSCRYPT_TMTO=1 -DSCRYPT_TMP_ELEM=8"

# Prints the names of CLBlast's test programs, less `clblast_test_`; or those in CLBLAST_ROUTINES.
clblast_routines() {
  echo "${CLBLAST_ROUTINES:-$(dpkg -L clblast-tests | sed -n 's|.*/clblast_test_x|x|p')}"
}
