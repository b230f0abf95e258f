# shellcheck shell=bash
# Finds the TornadoVM SDK and makes the flags that launch Java with it.

TORNADO_VERSION=5.2.0-jdk25

# Sets SDK to the SDK's folder. If there is none that suits, SDK is empty and NO_SDK says why.
find_sdk() {
  local candidates=$HOME/.sdkman/candidates/tornadovm home homes other
  homes=("${TORNADOVM_HOME:-$candidates/current}")
  # SDKMAN points TORNADOVM_HOME at its current version, which need not be the one that Winnow needs.
  [[ ${homes[0]} != "$candidates"/* ]] || homes+=("$candidates/$TORNADO_VERSION"-full "$candidates/$TORNADO_VERSION"*)
  SDK='' NO_SDK=''
  for home in "${homes[@]}"; do
    if [ -f "$home/share/java/tornado/tornado-api-$TORNADO_VERSION.jar" ] && [ -f "$home/tornado-argfile.template" ]; then
      SDK=$home
      # TornadoVM logs a kernel that fails to compile under this folder, or else under ./null.
      export TORNADOVM_HOME=$home
      return
    fi
  done

  home=${homes[0]}
  other=("$home"/share/java/tornado/tornado-api-*.jar)
  if [ ! -f "${other[0]}" ]; then
    NO_SDK="no TornadoVM SDK in $home"
  elif [ ! -f "$home/share/java/tornado/tornado-api-$TORNADO_VERSION.jar" ]; then
    other=("${other[0]##*/tornado-api-}")
    NO_SDK="the TornadoVM SDK in $home is ${other[0]%.jar}, not $TORNADO_VERSION"
  else
    NO_SDK="the TornadoVM SDK in $home has no tornado-argfile.template"
  fi
}

report_no_sdk() {
  [ -n "$SDK" ] ||
    echo "winnow: the GPU module (tornado-tasks) is not built: $NO_SDK. To add it: sdk install tornadovm $TORNADO_VERSION-full" >&2
}

# Takes the name of a missing library.
how_to_install() {
  case $1 in
    libcuda.* | libnvidia-*) echo "it comes with NVIDIA's driver: ubuntu-drivers install, or on Debian apt install nvidia-driver" ;;
    libnvrtc.*) echo "it comes with NVIDIA's CUDA toolkit, whose lib64 must be in LD_LIBRARY_PATH; ptx works without it" ;;
    libOpenCL.*) echo "apt install ocl-icd-libopencl1" ;;
    *) echo "apt-file search $1 names its package" ;;
  esac
}

# Prints why a driver cannot load, or nothing if it can.
driver_fault() {
  local library=("$SDK/lib/libtornado-$1".*) missing
  if [ ! -f "${library[0]}" ]; then
    echo "this TornadoVM SDK has no $1 driver (sdk install tornadovm $TORNADO_VERSION-full has all)"
  elif command -v ldd >/dev/null; then
    missing=$(ldd "${library[0]}" 2>&1 | awk '/not found/ && !seen++ { print $1 }')
    if [ -n "$missing" ]; then
      echo "the $1 driver needs $missing, which is not installed ($(how_to_install "$missing"))"
    elif [ "$1" != opencl ] && [ ! -e /dev/nvidiactl ] && [ ! -e /dev/dxg ]; then
      echo "there is no NVIDIA device (in a container: docker run --gpus all)"
    elif [ "$1" = opencl ] && [ -z "${OCL_ICD_FILENAMES:-}" ] && [ ! -f "${OCL_ICD_VENDORS:-}" ] &&
      ! ls "${OCL_ICD_VENDORS:-/etc/OpenCL/vendors}"/*.icd >/dev/null 2>&1; then
      echo "no OpenCL platform is installed (your GPU's driver has one; for one on the CPU: apt install pocl-opencl-icd)"
    fi
  fi
}

# Takes a folder of the SDK's share/java and the names of some jars in it, and prints those as a path. The SDK also holds
# libraries such as log4j and JUnit, which on the module path would hide a program's own versions of them.
sdk_jars() {
  local name jar
  for name in "${@:2}"; do
    for jar in "$SDK/share/java/$1/$name"-[0-9]*.jar; do
      [ ! -f "$jar" ] || echo "$jar"
    done
  done | paste -s -d : -
}

# Takes the names of some drivers.
tornado_jars() {
  sdk_jars tornado tornado-{api,runtime,annotation,drivers-common} "${@/#/tornado-drivers-}" asm snmp4j
}

graal_jars() {
  sdk_jars graalJars compiler truffle-compiler collections word
}

# TornadoVM requires the module commons.math3 and uses none of it, while its old version would hide a program's own. An
# empty jar of that name, kept in the SDK, meets the requirement. These 22 bytes are a ZIP file with no entries.
math3_jar() {
  local empty=$SDK/share/java/commons-math3.jar
  if [ -s "$empty" ] || { printf 'PK\5\6\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0\0' >"$empty"; } 2>/dev/null; then
    echo "$empty"
  else
    sdk_jars tornado commons-math3
  fi
}

# Prints an argfile for the drivers that can load, since one that cannot takes the others down with it.
tornado_flags() {
  local driver fault drivers=() modules='' unused='spirv|metal'
  for driver in cuda ptx opencl; do
    fault=$(driver_fault "$driver")
    if [ -n "$fault" ]; then
      echo "\"-Dwinnow.internal.without.$driver=$fault\""
      unused+="|$driver"
    else
      drivers+=("$driver")
      modules+=",tornado.drivers.$driver"
    fi
  done
  [ -n "$modules" ] || return 0

  # The SDK's flags also choose a garbage collector, and a JVM that is given two does not start.
  echo "-XX:+UnlockExperimentalVMOptions -XX:+EnableJVMCI --enable-preview"
  grep -E '^(-Dtornado|--add-exports|--add-opens|--add-reads)' "$SDK/tornado-argfile.template" | grep -vE "tornado.drivers.($unused)"
  echo "--module-path \"$(tornado_jars "${drivers[@]}"):$(math3_jar)\""
  echo "--upgrade-module-path \"$(graal_jars)\""
  echo "--add-modules ALL-DEFAULT,tornado.runtime,tornado.annotation,tornado.drivers.common$modules"
  echo "--enable-native-access=ALL-UNNAMED$modules"
  echo "\"-Djava.library.path=$SDK/lib\""
  # Some assertions of TornadoVM and its compiler fail on sound kernels, and test runners turn all assertions on.
  echo "-da:jdk.graal.compiler... -da:uk.ac.manchester.tornado..."
  # By default a kernel that does not compile runs once as plain Java, which gives wrong results and no error.
  echo "-Dtornado.recover.bailout=false"
  # OpenCL's fast math loses NaN and subnormals, and its native functions may work in single precision.
  echo "-Dtornado.opencl.compiler.flags=-w -Dtornado.enable.nativeFunctions=false"
  # TornadoVM's own cap is 4 GB, whatever the card has.
  echo "-Dtornado.device.memory=1024GB"
  # Every run of a graph clears many lists of this length, 32,768 by default, which can take longer than its kernels.
  echo "-Dtornado.max.events=512"
}

# Prints every flag that Winnow's own programs and tests are launched with, as an argfile.
java_flags() {
  echo "--add-modules jdk.incubator.vector"
  device_flags
}

# Prints TornadoVM's flags, or without an SDK the reason that each driver is missing.
device_flags() {
  local driver
  if [ -n "$SDK" ]; then
    tornado_flags
  else
    for driver in cuda ptx opencl; do
      echo "\"-Dwinnow.internal.without.$driver=$NO_SDK\""
    done
  fi
}
