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
  export CUDA_CACHE_PATH=$work/cache/cuda PATH=$root/build/release/bin:$PATH
  cd "$work" || return
}

# Links other projects' kernels into $work, under short names that need no quoting.
link_corpora() {
  local darktable hashcat
  darktable=$(unpacked_package darktable) hashcat=$(unpacked_package hashcat-data)
  ln -s "$darktable/usr/share/darktable/kernels" "$work/darktable"
  ln -s "$hashcat/usr/share/hashcat/OpenCL" "$work/hashcat"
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

# timed RUNS COMMAND [PREPARATION]: the median of its wall times, in seconds. PREPARATION comes before
# each run; without one, a first run is left out. Only a command with `&&` or `<` gets a shell.
timed() {
  local how=(--shell=none --warmup=1) file
  [[ $2 != *[\&\<]* ]] || how[0]=--shell=sh
  [ $# = 2 ] || how[1]="--prepare=sh -c ${3@Q}"
  file=$(mktemp)
  hyperfine "${how[@]}" --runs "$1" --export-json "$file" "$2" >/dev/null 2>&1 &&
    jq '.results[0].median' "$file" || echo "This failed: $2" >&2
  rm "$file"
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

# figure SUBCOMMAND WORK SECONDS [PEER SECONDS]: a row of docs/performance.md. Fails if a time is missing.
figure() {
  awk 'function rounded(x) { return sprintf(x < 0.995 ? "%.2f" : x < 9.95 ? "%.1f" : "%.0f", x) }
    function time(x) { if (x + 0 <= 0) exit 1; return x < 1 ? rounded(x * 1000) " ms" : rounded(x) " s" }
    BEGIN {
      peer = ARGC == 4 ? "| |" : ARGV[4] " | " time(ARGV[5] + 0) " | " rounded(ARGV[5] / (ARGV[3] + 1e-9))
      print "| " ARGV[1] " | " ARGV[2] " | " time(ARGV[3] + 0) " | " peer " |"
    }' "$@"
}

# run_parts "PART..." [CHOSEN...]: calls the function `time_PART` for the chosen parts, or for all.
run_parts() {
  local part known=$1
  shift
  # shellcheck disable=SC2086 # The names are words.
  [ $# != 0 ] || set -- $known
  for part in "$@"; do
    [[ " $known " = *" $part "* ]] || { echo "Choose among: $known" >&2 && exit 2; }
    cd "$work" || return
    "time_$part"
  done
}
