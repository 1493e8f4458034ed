# shellcheck shell=bash
# What a new user does with an installed clforge, for the scripts that try the packages. Each
# function takes the installation's prefix, and works in the current folder.

# shellcheck source=scripts/lib/checks.sh
source "$(dirname "${BASH_SOURCE[0]}")/checks.sh"

# Like `expect`, and says what passed.
step() {
  expect "$@"
  echo "ok  ${*:3}"
}

has_notices() {
  local notices=$1/share/doc/clforge/notices packages package
  packages=$(grep -oP '^  \K\S+' "$notices/README")
  for package in $packages common-licenses/Apache-2.0; do
    expect 0 "" grep -qiE 'copyright|licen[cs]e' "$notices/$package"
  done
}

# What needs no compiler, loader or driver.
use_alone() {
  export PATH=$1/bin:$PATH XDG_CACHE_HOME=$PWD/cache XDG_DATA_HOME=$PWD/data
  expect 0 '^$' find "$1" -path '*clforge*' -xtype l
  cp -r "$1/share/doc/clforge/examples" .
  step 0 " 0 failed, 0 skipped" clforge test examples/kernel --device builtin --html run.html
  expect 0 "saxpy.cl::" cat run.html
  step 0 "0 errors" clforge check examples/kernel
  step 0 "" clforge compile examples/kernel/saxpy.cl --emit ptx -o saxpy.ptx
  expect 0 "entry saxpy" cat saxpy.ptx

  cat >race.cl <<'END'
/*! [config]
[test]
global_size: 2
arg_in: out buffer int[1] 0
!*/
kernel void race(global int* out) { *out = get_global_id(0); }
END
  step 1 'race.cl:6:.*\[data-race\]' clforge sanitize race.cl
}

# use_with_tools PREFIX [OPTION...]: the rest, with what the Debian package recommends. The options
# add devices for the examples.
use_with_tools() {
  use_alone "$1"
  step 0 " 0 failed, 0 skipped" clforge test examples --device builtin "${@:2}"
  step 0 " 0 failed" clforge test --suite runtime --filter events.c --device builtin
  step 0 "race.cl:6" clforge debug race.cl <<<run
  step 0 "" clforge new hello --language c
  cd hello || return
  step 0 "correctly" clforge run --device builtin
  step 0 "correctly" clforge run --sanitize
}
