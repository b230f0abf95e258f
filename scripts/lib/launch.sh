# shellcheck shell=bash
# Launches one of Winnow's programs, from a checkout, the distribution archive or a bundle.

# Replaces this shell with Java, so that a signal for the launcher reaches the program itself. Takes the main class and
# its arguments, and needs JAVA_HOME, SDK and CLASS_PATH. WINNOW_JAVA_OPTS adds JVM flags, which come last and so win.
exec_java() {
  local argfile flags options
  hold_closed_streams
  argfile=$(device_flags)
  flags=(
    -XX:MaxRAMPercentage=60
    # TornadoVM parses each kernel for its default driver, and then again for the one that runs it.
    -Dtornado.ptx.priority=20
    # Arrow needs these.
    --add-opens=java.base/java.nio=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED
    -Dorg.slf4j.simpleLogger.log.org.apache.arrow=off -Dorg.slf4j.simpleLogger.log.org.apache.parquet=off
    # The JVM would print its own warnings to standard output, in the middle of a result.
    -Xlog:disable -Xlog:all=warning:stderr -XX:+DisplayVMOutputToStderr
    # Java ignores TMPDIR, and keeps its counters in a file under /tmp, which a killed process would leave behind.
    "-Djava.io.tmpdir=${TMPDIR:-/tmp}" -XX:+PerfDisableSharedMem
  )
  [ ! -t 0 ] || flags+=(-Dwinnow.internal.stdinIsTerminal=true)
  [ ! -t 1 ] || flags+=(-Dwinnow.internal.stdoutIsTerminal=true)
  [ ! -t 2 ] || flags+=(-Dwinnow.internal.stderrIsTerminal=true)
  read -ra options <<<"${WINNOW_JAVA_OPTS:-}"
  exec "$JAVA_HOME/bin/java" @<(echo "$argfile") "${flags[@]}" ${options[@]+"${options[@]}"} -cp "$CLASS_PATH" "$@"
}

# The JVM would open its own files under the number of a standard stream that is closed, and the program would then read or
# write those. /dev/null, opened the wrong way round, holds the number, and fails on every use just as a closed stream does.
hold_closed_streams() {
  [ -e /dev/fd/0 ] || exec 0>/dev/null
  [ -e /dev/fd/1 ] || exec 1</dev/null
  [ -e /dev/fd/2 ] || exec 2</dev/null
}

# Launches the benchmarks or the tests.
launch() {
  exec_java --add-modules jdk.incubator.vector -Dwinnow.internal.vectorsAtOnce=true "$@"
}

# The winnow command's garbage is short-lived, so a larger young generation would only take memory. It loads the Vector API
# itself, through the package that is exported here. Machine code stays out of the ahead-of-time cache, since a folder may
# be shared between computers with different processors, and a cache that does not suit the JVM is passed over in silence.
COMMAND_FLAGS="-Xmn64m --add-exports=java.base/jdk.internal.module=ALL-UNNAMED"
COMMAND_FLAGS+=" -XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -Xlog:aot*=off,cds*=off:stderr"

# Launches the winnow command. TornadoVM's flags rule out the cache, so they are given only where a GPU may be used.
launch_command() {
  local own=$COMMAND_FLAGS cached=() cache=${CLASS_PATH%/*}/winnow.aot
  [ -z "$SDK" ] || own+=" -Dwinnow.internal.tornadoVersion=$TORNADO_VERSION"
  if [ -n "$SDK" ] && ! may_use_gpu "$@"; then
    SDK='' NO_SDK='the command starts TornadoVM for auto only if an input has over 64 MB: give --backend gpu'
  fi
  [[ -n $SDK || ! -f $cache ]] || cached=("-XX:AOTCache=$cache")
  WINNOW_JAVA_OPTS="$own ${WINNOW_JAVA_OPTS:-}" exec_java ${cached[@]+"${cached[@]}"} io.winnow.cli.Main "$@"
}

# Takes the command's arguments. For one run, auto takes a GPU only from about a hundred million values on.
may_use_gpu() {
  local backend=${WINNOW_BACKEND:-auto} previous='' piped='' argument files=()
  [[ ${1:-} != demo && ${1:-} != devices && ${WINNOW_JAVA_OPTS:-} != *winnow.backend* ]] || return 0
  for argument in "$@"; do
    [ "$previous" != --backend ] || backend=$argument
    [[ $argument != --backend=* ]] || backend=${argument#*=}
    [[ ! -p $argument && ($argument != - || -t 0) ]] || piped=true
    # The ./ keeps find from taking a name for an option.
    [ ! -e "$argument" ] || files+=("${argument/#[-(!]/./${argument:0:1}}")
    previous=$argument
  done
  case $backend in
    cpu) return 1 ;;
    auto) [ -n "$piped$(find -L /dev/null ${files[@]+"${files[@]}"} -maxdepth 1 -size +65536k -print -quit)" ] ;;
  esac
}

# Makes the JVM's ahead-of-time cache beside the jars, by rehearsing the usual commands. Without it they only start slower.
prepare_command() {
  # shellcheck disable=SC2034
  local cache=${CLASS_PATH%/*}/winnow.aot SDK='' NO_SDK='' WINNOW_JAVA_OPTS=$COMMAND_FLAGS status=0
  {
    (exec_java -XX:AOTMode=record "-XX:AOTConfiguration=$cache.record" io.winnow.cli.Rehearsal) &&
      (exec_java -XX:AOTMode=create "-XX:AOTConfiguration=$cache.record" "-XX:AOTCache=$cache.part") &&
      mv -f "$cache.part" "$cache"
  } >/dev/null 2>&1 </dev/null || status=1
  rm -f "$cache.part" "$cache.record"
  return $status
}
