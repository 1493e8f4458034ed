# shellcheck shell=bash
# Stands in for an Android tree's build/envsetup.sh. `mm` leaves small files where a build of Beignet
# leaves its own.

lunch() {
  product=$PWD/out/target/product/${1%-*}
  stand_ins=$PWD/build
}

# stand_in NAME: for each ABI, the start of an ELF library that has no segments.
stand_in() {
  mkdir -p "$product"/system/lib{,64}
  { printf '\177ELF\1\1' && head -c 58 /dev/zero && echo "$1"; } >"$product/system/lib/$1"
  { printf '\177ELF\2\1' && head -c 58 /dev/zero && echo "$1"; } >"$product/system/lib64/$1"
}

mm() {
  local name generated=$product/gen/SHARED_LIBRARIES/libgbe_intermediates
  if [ "${PWD##*/}" = clang ]; then
    grep -qx device Android.mk && stand_in libclang.so
    return
  fi
  for name in libcl.so libgbe.so libgbeinterp.so libutests.so; do
    stand_in $name
  done
  mkdir -p "$generated/libocl/include" "$product/system/bin"
  echo bitcode >"$generated/beignet.bc"
  echo header >"$generated/libocl/include/ocl.h"
  cp "$stand_ins/utest_run" "$product/system/bin/utest_run-x86"
  cp "$stand_ins/utest_run" "$product/system/bin/utest_run-x86_64"
}
