# shellcheck shell=bash
# Builds a checkout. The scripts beside this folder start by sourcing it.

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BUILD=$ROOT/build
# shellcheck source=scripts/lib/java.sh
. "$ROOT/scripts/lib/java.sh"
# shellcheck source=scripts/lib/tornado.sh
. "$ROOT/scripts/lib/tornado.sh"
# shellcheck source=scripts/lib/launch.sh
. "$ROOT/scripts/lib/launch.sh"

find_jdk
find_sdk
mkdir -p "$BUILD"

run_maven() {
  command -v mvn >/dev/null || die "Maven is needed, and mvn was not found. Install it: apt install maven, or sdk install maven"
  (cd "$ROOT" && MAVEN_OPTS="-XX:TieredStopAtLevel=1 -Djansi.noreset=true --sun-misc-unsafe-memory-access=allow --enable-native-access=ALL-UNNAMED ${MAVEN_OPTS:-}" \
    mvn --batch-mode --no-transfer-progress -Dstyle.color=never "$@" </dev/null)
}

# Runs Maven on the project, with the GPU module if there is an SDK, whose API jar it then compiles against.
maven() {
  run_maven ${SDK:+-Ptornado "-Dtornado.sdk=$SDK"} "$@"
}

# Builds a module, unless nothing changed since the last time, and sets CLASS_PATH to a copy of its jars.
build_module() {
  local home=$BUILD/$1 key="$JAVA_HOME $SDK" jars
  # shellcheck disable=SC2034
  CLASS_PATH="$home/*"
  {
    ! command -v flock >/dev/null || flock 9
    if [ "$(cat "$home/key" 2>/dev/null)" = "$key" ] &&
      [ -z "$(find "$ROOT"/pom.xml "$ROOT"/{,integrations/}*/{pom.xml,src/main} -newer "$home/key" -print -quit)" ]; then
      return
    fi
    echo "winnow: building" >&2
    maven --quiet package -Dmaven.test.skip --projects "$1" --also-make >&2 || die "the build failed"
    IFS=: read -ra jars <<<"$(cat "$ROOT/$1/target/classpath")"
    rm -rf "$home"
    mkdir "$home"
    cp "${jars[@]}" "$ROOT/$1"/target/*.jar "$home"
    [ "$1" != cli ] || prepare_command || echo "winnow: the JVM made no start-up cache, so commands will start slowly" >&2
    echo "$key" >"$home/key"
  } 9>"$BUILD/lock"
}

# Prints the packages that the library in a folder exports to everyone, once it is compiled.
exports() {
  "$JAVA_HOME/bin/javap" "$1/target/classes/module-info.class" | sed -n 's/^ *exports \([^ ]*\);$/\1/p' | sort
}
