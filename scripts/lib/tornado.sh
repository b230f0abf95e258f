# shellcheck shell=bash
# Finds the TornadoVM SDK and makes the flags that launch Java with it.

TORNADO_VERSION=5.2.0-jdk25

# Sets SDK to the SDK's folder. If there is none that suits, SDK is empty and NO_SDK says why.
find_sdk() {
  local home=${TORNADOVM_HOME:-$HOME/.sdkman/candidates/tornadovm/current} other
  SDK='' NO_SDK=''
  other=("$home"/share/java/tornado/tornado-api-*.jar)
  if [ ! -f "${other[0]}" ]; then
    NO_SDK="no TornadoVM SDK in $home"
  elif [ ! -f "$home/share/java/tornado/tornado-api-$TORNADO_VERSION.jar" ]; then
    other=("${other[0]##*/tornado-api-}")
    NO_SDK="the TornadoVM SDK in $home is ${other[0]%.jar}, not $TORNADO_VERSION"
  elif [ ! -f "$home/tornado-argfile" ] && [ ! -f "$home/tornado-argfile.template" ]; then
    NO_SDK="the TornadoVM SDK in $home has no tornado-argfile"
  else
    SDK=$home
    # TornadoVM logs a kernel that fails to compile under this folder, or else under ./null.
    export TORNADOVM_HOME=$home
  fi
}

report_no_sdk() {
  [ -n "$SDK" ] ||
    echo "winnow: the GPU module (tornado-tasks) is not built: $NO_SDK. To add it: sdk install tornadovm $TORNADO_VERSION-full" >&2
}

# Prints why a driver cannot load, or nothing if it can.
driver_fault() {
  local library=("$SDK/lib/libtornado-$1".*) missing
  if [ ! -f "${library[0]}" ]; then
    echo "this TornadoVM SDK has no $1 driver (sdk install tornadovm $TORNADO_VERSION-full has all)"
  elif command -v ldd >/dev/null; then
    missing=$(ldd "${library[0]}" 2>&1 | awk '/not found/ && !seen++ { print $1 }')
    if [ -n "$missing" ]; then
      echo "the $1 driver needs $missing, which is not installed"
    elif [ "$1" != opencl ] && [ ! -e /dev/nvidiactl ] && [ ! -e /dev/dxg ]; then
      echo "there is no NVIDIA device"
    elif [ "$1" = opencl ] && [ -z "${OCL_ICD_FILENAMES:-}" ] && [ ! -f "${OCL_ICD_VENDORS:-}" ] &&
      ! compgen -G "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}/*.icd" >/dev/null; then
      echo "no OpenCL platform is installed (pocl-opencl-icd gives one on the CPU)"
    fi
  fi
}

# Prints an argfile: the SDK's own, less the drivers that cannot load, since one of those takes the others down with
# it. It also drops the modules that Winnow does not use, and the working folder, whose jars could break the launch.
tornado_flags() {
  local argfile=$SDK/tornado-argfile unused='spirv|metal|levelzero|tornado.cu|examples|benchmarks|unittests'
  local driver fault jar drivers='' modules=''
  for driver in cuda ptx opencl; do
    fault=$(driver_fault "$driver")
    if [ -n "$fault" ]; then
      echo "\"-Dwinnow.internal.without.$driver=$fault\""
      unused+="|drivers.$driver"
    else
      drivers+=",tornado.drivers.$driver"
    fi
  done
  [ -n "$drivers" ] || return 0

  for jar in "$SDK"/share/java/tornado/*.jar; do
    [[ ${jar##*/} =~ $unused ]] || modules+=${modules:+:}$jar
  done
  [ -f "$argfile" ] || argfile+=.template
  grep -vE "^(#|--module-path|--upgrade-module-path|--add-modules|--enable-native-access|-Djava.library.path)|=[a-z.]*($unused)" "$argfile"
  echo "--module-path \"$modules\""
  ! grep -q '^--upgrade-module-path' "$argfile" || echo "--upgrade-module-path \"$SDK/share/java/graalJars\""
  echo "--add-modules ALL-SYSTEM,tornado.runtime,tornado.annotation,tornado.drivers.common$drivers"
  echo "--enable-native-access=ALL-UNNAMED$drivers"
  echo "\"-Djava.library.path=$SDK/lib\""
  # TornadoVM's own cap is 4 GB, whatever the card has.
  echo "-Dtornado.device.memory=1024GB"
  # Every run of a graph clears many lists of this length, 32,768 by default, which can take longer than its kernels.
  echo "-Dtornado.max.events=512"
}

# Prints every flag that Winnow's own programs and tests are launched with, as an argfile.
java_flags() {
  local driver
  echo "--add-modules jdk.incubator.vector"
  if [ -n "$SDK" ]; then
    tornado_flags
  else
    for driver in cuda ptx opencl; do
      echo "\"-Dwinnow.internal.without.$driver=$NO_SDK\""
    done
  fi
}

# Prints what LD_PRELOAD should be. PoCL takes over the JVM's signals, and libjsig hands them back.
preloads() {
  local jsig=$JAVA_HOME/lib/libjsig.so
  if [ -n "$SDK" ] && [ -f "$jsig" ] && grep -qs pocl /etc/OpenCL/vendors/*.icd; then
    echo "${LD_PRELOAD:+$LD_PRELOAD }$jsig"
  else
    echo "${LD_PRELOAD:-}"
  fi
}
