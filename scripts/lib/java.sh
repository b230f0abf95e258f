# shellcheck shell=bash
# Finds a JDK 25 and exports it as JAVA_HOME, installing one into the user's cache if need be.

die() {
  echo "winnow: $*" >&2
  exit 1
}

is_jdk_25() {
  [ -x "$1/bin/javac" ] && grep -qs '^JAVA_VERSION="25[".]' "$1/release"
}

find_jdk() {
  local cache=${XDG_CACHE_HOME:-$HOME/.cache}/winnow/jdk25 on_path home installer
  on_path=$(readlink -f "$(command -v javac)" 2>/dev/null) || true
  for home in "${JAVA_HOME:-}" "${on_path%/bin/javac}" /usr/lib/jvm/* /usr/java/* /opt/java/* \
    "$HOME"/.sdkman/candidates/java/* "$HOME"/.jdks/* \
    {,"$HOME"}/Library/Java/JavaVirtualMachines/*/Contents/Home "$cache/lib/jvm"; do
    if is_jdk_25 "$home"; then
      export JAVA_HOME=$home
      return
    fi
  done

  installer=$(command -v micromamba || command -v conda) ||
    die "JDK 25 is needed, and none was found. Install one (sdk install java 25-tem, or from https://adoptium.net) and set JAVA_HOME."
  echo "winnow: no JDK 25 found; installing one in $cache" >&2
  if ! "$installer" create --yes --quiet --prefix "$cache" --override-channels --channel conda-forge openjdk=25 >&2 ||
    ! is_jdk_25 "$cache/lib/jvm"; then
    die "could not install JDK 25. Install one (sdk install java 25-tem, or from https://adoptium.net) and set JAVA_HOME."
  fi
  export JAVA_HOME=$cache/lib/jvm
}
