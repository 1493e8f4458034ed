# shellcheck shell=bash
# What the benchmarks share. BENCH_PREBUILT=1 skips installing and building, for a machine that
# was given the binaries.

# shellcheck source=scripts/lib/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../scripts/lib/setup.sh"
# shellcheck source=scripts/lib/piglit.sh
source "$root/scripts/lib/piglit.sh"

# prepare [TARGET...]: builds, and moves to an empty folder, $work, that holds every cache.
prepare() {
  if [ -z "${BENCH_PREBUILT:-}" ]; then
    install_packages build demo test bench
    build release -DCLFORGE_BUILD_TESTS=ON
    [ $# = 0 ] || cmake --build "$root/build/release" --target "$@" >&2
  fi
  work=$(mktemp -d)
  trap 'rm -rf "$work"' EXIT
  if [ -n "${BENCH_VENDORS:-}" ]; then
    export OCL_ICD_VENDORS=$BENCH_VENDORS XDG_CACHE_HOME=$work/cache
  else
    use_only_pocl "$work"
  fi
  unset OCL_ICD_FILENAMES
  export CUDA_CACHE_PATH=$work/cache/cuda
  cd "$work" || return
}

empty_caches() {
  rm -rf "$work/cache"
}

# The wall time of a command, whose output is dropped. Failed tests (status 1 or 123) count as done.
seconds() {
  local start=$EPOCHREALTIME status=0
  "$@" >/dev/null 2>&1 || status=$?
  case $status in 0 | 1 | 123) ;; *) echo "$1 ended with status $status" >&2 && return 1 ;; esac
  awk "BEGIN { printf \"%.3f\n\", $EPOCHREALTIME - $start }"
}

median() {
  sort -g | awk '{ value[NR] = $1 } END { printf "%.3g\n", value[int((NR + 1) / 2)] }'
}

row() {
  printf '%-22s' "$1"
  shift
  printf '%16s' "$@"
  echo
}
