# shellcheck shell=bash
# Debian's piglit: its program tests and its own runner of them. PIGLIT_FOLDER names another copy.

piglit_folder() {
  echo "${PIGLIT_FOLDER:-$(dpkg -L piglit | sed -n 's,/bin/cl-program-tester$,,p')}"
}

piglit_tester() {
  echo "$(piglit_folder)/bin/cl-program-tester"
}

# piglit_files EVERY [FIRST]: prints each EVERY-th of the 661 files.
piglit_files() {
  find "$(piglit_folder)"/{tests/cl/program,generated_tests/cl} -name '*.cl' -o -name '*.program_test' |
    LC_ALL=C sort | sed -n "${2:-1}~$1p"
}

# Shows PoCL alone to what runs next, with its cache and clforge's in FOLDER.
use_only_pocl() {
  mkdir -p "$1/vendors"
  cp /etc/OpenCL/vendors/pocl.icd "$1/vendors"
  unset OCL_ICD_FILENAMES
  export OCL_ICD_VENDORS=$1/vendors POCL_CACHE_DIR=$1/cache/pocl XDG_CACHE_HOME=$1/cache
}
