# shellcheck shell=bash
# Launches one of Winnow's programs, from a checkout, the distribution archive or a bundle.

# Takes the main class and its arguments, and needs JAVA_HOME, SDK and CLASS_PATH. WINNOW_JAVA_OPTS adds JVM flags.
launch() {
  local work java status options
  work=$(mktemp -d)
  {
    java_flags
    # TornadoVM parses each kernel for its default driver, and then again for the one that runs it.
    echo -Dtornado.ptx.priority=20
    # Arrow needs these.
    echo --add-opens=java.base/java.nio=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED
    echo -Dorg.slf4j.simpleLogger.log.org.apache.arrow=off
    [ ! -t 2 ] || echo "-Dwinnow.internal.terminal=$(tty <&2)"
  } >"$work/flags"
  read -ra options <<<"${WINNOW_JAVA_OPTS:-}"

  # No flag stops the JVM from announcing the Vector API, so that one line is filtered out.
  mkfifo "$work/errors"
  grep --text --line-buffered -v '^WARNING: Using incubator modules' <"$work/errors" >&2 &
  LD_PRELOAD=$(preloads) "$JAVA_HOME/bin/java" "@$work/flags" -XX:MaxRAMPercentage=60 ${options[@]+"${options[@]}"} -cp "$CLASS_PATH" "$@" <&0 2>"$work/errors" &
  java=$!
  trap 'kill "$java" 2>/dev/null' INT TERM HUP
  status=0
  wait "$java" || status=$?
  wait || true
  rm -rf "$work"
  return "$status"
}

# Launches the winnow command. Its garbage is short-lived, so a larger young generation would only take memory.
launch_command() {
  WINNOW_JAVA_OPTS="-Xmn64m ${WINNOW_JAVA_OPTS:-}" launch io.winnow.cli.Main "$@"
}
