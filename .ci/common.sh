# Shared by the scripts in this folder.

data=${CASSIUS_DATA:-../shared/data}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
# An empty cache, so that no result is taken on trust.
export CASSIUS_CACHE_DIR=$work/cache
export NO_COLOR=1

step() { printf '\n== %s (at %d:%02d)\n' "$1" $((SECONDS / 60)) $((SECONDS % 60)); }

install_packages() {
  local as_root=()
  [ "$(id -u)" = 0 ] || as_root=(sudo)
  if ! dpkg -s "$@" >/dev/null 2>&1; then
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq "$@" >/dev/null
  fi
}

install_programs() {
  install_packages verilator iverilog yosys socat chromium g++ make git python3 \
    stockfish fairymax phalanx xboard polyglot xvfb xauth xfonts-base nats-server openssl zstd
  if ! command -v actionlint >/dev/null; then
    micromamba create -q -y -p "$work/tools" -c conda-forge actionlint
    PATH=$PATH:$work/tools/bin
  fi
}

# expect CONDITION ARGS...: runs cassius, prints its figures, and fails unless its JSON, `r`, meets the condition.
expect() {
  local condition=$1 status=0
  shift
  echo "cassius $*"
  node dist/app/cli/main.js "$@" --json >"$work/report.json" || status=$?
  node .ci/expect.js "$work/report.json" "$condition"
  return $status
}
