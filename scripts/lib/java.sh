# shellcheck shell=bash
# Finds Java 25.

die() {
  echo "winnow: $*" >&2
  exit 1
}

JDK_CACHE=${XDG_CACHE_HOME:-$HOME/.cache}/winnow/jdk25

# Takes a folder, and the program that it must have: java for a runtime, javac for a JDK.
is_java_25() {
  [ -x "$1/bin/$2" ] && grep -qs '^JAVA_VERSION="25[".]' "$1/release"
}

# Exports JAVA_HOME as the first Java 25 that has the given program, or fails.
find_java_with() {
  local on_path home
  on_path=$(readlink -f "$(command -v "$1")" 2>/dev/null) || true
  for home in "${JAVA_HOME:-}" "${on_path%/bin/*}" /usr/lib/jvm/* /usr/java/* /opt/java/* \
    "$HOME"/.sdkman/candidates/java/* "$HOME"/.jdks/* \
    {,"$HOME"}/Library/Java/JavaVirtualMachines/*/Contents/Home "$JDK_CACHE/lib/jvm"; do
    if is_java_25 "$home" "$1"; then
      export JAVA_HOME=$home
      return
    fi
  done
  return 1
}

# Exports JAVA_HOME as a JDK, installing one into the user's cache if need be.
find_jdk() {
  local installer
  ! find_java_with javac || return 0

  installer=$(command -v micromamba || command -v conda) ||
    die "JDK 25 is needed, and none was found. Install one (sdk install java 25-tem, or from https://adoptium.net) and set JAVA_HOME."
  echo "winnow: no JDK 25 found; installing one in $JDK_CACHE" >&2
  if ! "$installer" create --yes --quiet --prefix "$JDK_CACHE" --override-channels --channel conda-forge openjdk=25 >&2 ||
    ! is_java_25 "$JDK_CACHE/lib/jvm" javac; then
    die "could not install JDK 25. Install one (sdk install java 25-tem, or from https://adoptium.net) and set JAVA_HOME."
  fi
  export JAVA_HOME=$JDK_CACHE/lib/jvm
}
