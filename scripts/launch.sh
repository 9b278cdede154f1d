# What the launcher of a checkout and that of the archive share. Sourced by bash.

fail() {
  echo "ibmad: $*" >&2
  exit 3
}

is_java_25() {
  local line
  [[ -x $1/bin/java && -r $1/release ]] || return 1
  while IFS= read -r line; do
    [[ $line =~ ^JAVA_VERSION=\"([0-9]+)([^\"]*) ]] || continue
    java_home=$1 java_version=${BASH_REMATCH[1]}${BASH_REMATCH[2]}
    ((BASH_REMATCH[1] >= 25))
    return
  done <"$1/release"
  return 1
}

# Sets java_home and java_version. The default java is often older than one installed beside it.
find_java() {
  local home
  [[ -n ${JAVA_HOME:-} ]] && is_java_25 "$JAVA_HOME" && return
  for home in /usr/lib/jvm/* /usr/java/* /opt/{,java/}*jdk* ~/.sdkman/candidates/java/* ~/.jdks/*; do
    is_java_25 "$home" && return
  done
  home=$(command -v java) && home=$(readlink -f "$home") && is_java_25 "${home%/bin/java}" && return
  fail "Java 25 or newer is needed, and none was found. Install a JDK 25, or set JAVA_HOME to one."
}

# launch JAR_DIRECTORY CACHE_DIRECTORY ARG...
launch() {
  local jar=$1/ibmad-cli.jar cache=$2/ibmad-$java_version-$EUID.aot name=${0##*/}
  shift 2
  # Called through a link such as perfquery, it is that tool.
  [[ $name == ibmad* ]] || set -- "$name" "$@"

  local java=("$java_home/bin/java" -XX:-UsePerfData -Xlog:disable --enable-native-access=ALL-UNNAMED -cp "$jar")
  # Most commands end before an optimising compiler, its profiles or a concurrent collector would repay their cost.
  local brief=(-XX:+UseSerialGC -XX:+UseTransparentHugePages -XX:TieredStopAtLevel=1
    -XX:+UnlockDiagnosticVMOptions -XX:-AOTRecordTraining -XX:-AOTReplayTraining)
  # A long pause in one that sweeps for days would cost it replies.
  local lasting=(-XX:+UseG1GC -XX:MaxGCPauseMillis=50)

  # The ahead-of-time cache holds the classes of a training run, loaded and linked. It only saves time.
  if [[ ! -e $cache.tried ]] && mkdir -p "${cache%/*}" 2>/dev/null && mkdir "$cache.tried" 2>/dev/null; then
    LD_PRELOAD='' "${java[@]}" "${brief[@]}" -XX:AOTCacheOutput="$cache.new" io.ibmad.cli.Training \
      >/dev/null 2>&1 </dev/null && mv "$cache.new" "$cache"
  fi
  # A cache is code, so another user's is not run.
  [[ ! -O $cache ]] || java+=(-XX:AOTCache="$cache")
  case " $* " in
    *" exporter "* | *" counters "*--interval* | *" counters "*--count*) java+=("${lasting[@]}") ;;
    *) java+=("${brief[@]}") ;;
  esac
  # shellcheck disable=SC2086
  exec "${java[@]}" ${IBMAD_JAVA_OPTIONS:-} io.ibmad.cli.Main "$@"
}
