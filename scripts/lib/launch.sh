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
    -Dorg.slf4j.simpleLogger.log.org.apache.arrow=off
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
  exec_java --add-modules jdk.incubator.vector "$@"
}

# Launches the winnow command. Its garbage is short-lived, so a larger young generation would only take memory. It loads
# the Vector API itself, through the package that is exported here, and so is spared the JVM's warning about it.
launch_command() {
  WINNOW_JAVA_OPTS="-Xmn64m ${WINNOW_JAVA_OPTS:-}" \
    exec_java --add-exports=java.base/jdk.internal.module=ALL-UNNAMED io.winnow.cli.Main "$@"
}
