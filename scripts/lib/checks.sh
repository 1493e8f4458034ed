# shellcheck shell=bash
# For scripts that test the command from outside.

# expect STATUS PATTERN COMMAND...: it must end so, and print that on one of its streams.
# What it printed stays in $output.
expect() {
  local wanted=$1 pattern=$2 status=0
  shift 2
  output=$("$@" 2>&1) || status=$?
  if [ $status != "$wanted" ] || ! grep -qE -e "$pattern" <<<"$output"; then
    printf '%s\nFAILED: %s ended with %s; expected %s and /%s/\n' "$output" "$*" $status \
      "$wanted" "$pattern" >&2
    exit 1
  fi
}

# run_checks NAME...: runs each function check_NAME, in a new folder with an awkward name.
run_checks() {
  local name start
  for name in "$@"; do
    start=$SECONDS
    mkdir "$HOME/é $name"
    cd "$HOME/é $name" || exit
    "check_$name"
    echo "ok  $name ($((SECONDS - start)) s)"
  done
}
