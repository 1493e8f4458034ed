# shellcheck shell=bash
# Debian's piglit: its program tests and its own runner of them.

piglit_tester() {
  dpkg -L piglit | grep '/cl-program-tester$'
}

# piglit_files EVERY [FIRST]: prints each EVERY-th of the 661 files.
piglit_files() {
  dpkg -L piglit | grep -E '/(tests/cl/program|generated_tests/cl)/.*\.(cl|program_test)$' |
    LC_ALL=C sort | sed -n "${2:-1}~$1p"
}

# Shows PoCL alone to what runs next, with its cache and clforge's in FOLDER.
use_only_pocl() {
  mkdir -p "$1/vendors"
  cp /etc/OpenCL/vendors/pocl.icd "$1/vendors"
  export OCL_ICD_VENDORS=$1/vendors POCL_CACHE_DIR=$1/cache/pocl XDG_CACHE_HOME=$1/cache
}
