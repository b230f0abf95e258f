# shellcheck shell=bash
# Runs the benchmarks, from a checkout or from a bundle.

# Takes the source of the CUB peer, where to compile it, and the benchmark's arguments.
bench() {
  local source=$1 peer=$2
  shift 2
  if [ -e /dev/nvidiactl ] && command -v nvcc >/dev/null && [ ! "$peer" -nt "$source" ]; then
    nvcc -O3 -arch=native -o "$peer" "$source" >&2
  fi
  # A heap that is still growing would add page faults to whichever side happened to run then.
  launch -Xms4g -XX:+AlwaysPreTouch -Dwinnow.bench.cub="$peer" io.winnow.benchmarks.Main "$@"
}
