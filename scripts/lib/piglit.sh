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

# Runs the tester on each file named on standard input, and prints "FILE VERDICT" lines in order. The
# verdict of a crash is empty.
piglit_verdicts() {
  # shellcheck disable=SC2016 # The inner shell expands these.
  xargs -n 1 -P "$(nproc)" sh -c \
    'echo "$1 $("$0" "$1" 2>&1 | sed -n "s/^PIGLIT: {\"result\": \"\([a-z]*\)\".*/\1/p")"' \
    "$(piglit_tester)" | sort
}

# Shows PoCL alone to what runs next, with its cache and clforge's in FOLDER.
use_only_pocl() {
  mkdir -p "$1/vendors"
  cp /etc/OpenCL/vendors/pocl.icd "$1/vendors"
  unset OCL_ICD_FILENAMES
  export OCL_ICD_VENDORS=$1/vendors POCL_CACHE_DIR=$1/cache/pocl XDG_CACHE_HOME=$1/cache
}
