#!/usr/bin/env bash
# In a bundle this file is bin/winnow, bin/test and bin/bench, and does what its name says.
set -euo pipefail
ROOT=$(cd "$(dirname "$(readlink -f "$0")")/.." && pwd)
for library in java tornado launch bench; do
  # shellcheck source=/dev/null
  . "$ROOT/lib/$library.sh"
done

export JAVA_HOME=$ROOT/runtime
TORNADOVM_HOME=$ROOT/tornadovm find_sdk
# The host's own libraries come first. The bundle's is only an OpenCL loader.
export LD_LIBRARY_PATH=${LD_LIBRARY_PATH:+$LD_LIBRARY_PATH:}${CUDA_PATH:-/usr/local/cuda}/lib64:$ROOT/lib
# NVIDIA's containers have its OpenCL library, but often not the file that names it.
if [ -z "${OCL_ICD_VENDORS:-}" ] && [ -e /dev/nvidiactl ] && ! grep -qs nvidia /etc/OpenCL/vendors/*.icd; then
  export OCL_ICD_VENDORS=$ROOT/lib/vendors
fi
CLASS_PATH="$ROOT/jars/*"

case ${0##*/} in
  winnow) launch_command "$@" ;;
  bench) bench "$ROOT/lib" "$ROOT/lib/cub" "$@" ;;
  test)
    [[ ${1:-} = --backend && $# -ge 2 ]] || die "usage: bin/test --backend NAME [options of JUnit's console launcher]"
    suites=$ROOT/tests/contract.jar
    [ "$2" = cpu ] || [ -z "$SDK" ] || suites+=:$ROOT/tests/tornado-tasks.jar:$ROOT/tests/examples.jar
    CLASS_PATH+=":$ROOT/tests/*"
    WINNOW_JAVA_OPTS="-Dwinnow.test.backend=$2 ${WINNOW_JAVA_OPTS:-}" launch org.junit.platform.console.ConsoleLauncher \
      execute --disable-banner --disable-ansi-colors --details=summary --fail-if-no-tests --scan-class-path "$suites" "${@:3}"
    ;;
esac
