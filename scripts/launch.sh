# What the launcher of a checkout and that of the archive share. Sourced by bash.

fail() {
  echo "ibmad: $*" >&2
  exit 3
}

# Status 1 means that a check found something, so a launcher must never end with it. Nor may it carry on after Ctrl-C,
# as bash does when the interrupted child exits by itself.
guard_exit_status() {
  set -Eeuo pipefail
  trap 'fail "the launcher failed at: $BASH_COMMAND"' ERR
  trap 'exit 130' INT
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
  home=$(command -v java) && home=$(readlink -f "$home") && is_java_25 "${home%/bin/java}" && return
  for home in /usr/lib/jvm/* /usr/java/* /opt/{,java/}*jdk* ~/.sdkman/candidates/java/* ~/.jdks/*; do
    is_java_25 "$home" && return
  done
  fail "Java 25 or newer is needed, and none was found. Install a JDK 25, or set JAVA_HOME to one."
}

# Cached adapters are machine code for the processor that made them, and a cache must run on any other.
# Without its performance data, the JVM writes nothing to /tmp.
always=(-XX:+UnlockDiagnosticVMOptions -XX:-AOTAdapterCaching -XX:-UsePerfData -Xlog:disable
  --enable-native-access=ALL-UNNAMED)

# Most commands end before an optimising compiler, its profiles or a concurrent collector would repay their cost.
brief=(-XX:+UseTransparentHugePages -XX:TieredStopAtLevel=1)

# runs_for_long ARG...: whether the command sweeps until it is stopped. Long options may be abbreviated.
runs_for_long() {
  [[ " $* " == *" exporter "* || " $* " =~ \ counters\ (.*\ )?--(i|cou|to) ]]
}

# train JAR_DIRECTORY CACHE: makes the ahead-of-time cache, which holds the classes of a training run, loaded and linked.
# The JVM uses it only with this very Java, and while the jars keep their sizes and times. It holds no profiles, since
# they have the JVM compile at once all that the training used, and a single command needs little of that.
train() {
  local java=(env -u LD_PRELOAD -u JAVA_TOOL_OPTIONS -u JDK_JAVA_OPTIONS -u _JAVA_OPTIONS
    "$java_home/bin/java" "${always[@]}" -XX:+UseSerialGC "${brief[@]}" -cp "$1/ibmad-cli.jar")
  "${java[@]}" io.ibmad.cli.ClassFileUpgrade "$1"/*.jar </dev/null &&
    "${java[@]}" -XX:-AOTRecordTraining -XX:AOTCacheOutput="$2.$$" io.ibmad.cli.Training >/dev/null </dev/null &&
    mv "$2.$$" "$2"
}

# In the C locale, as under cron or in a container, Java can open no file whose name is not ASCII.
use_utf8_unless_told_otherwise() {
  local one_character=$'\xc3\xa9'
  ((${#one_character} > 1)) || return 0
  case ${LC_ALL:-${LC_CTYPE:-${LANG:-C}}} in
    C | POSIX | *[Uu][Tt][Ff]*) { export LC_ALL=C.UTF-8; } 2>/dev/null ;;
  esac
}

# launch JAR_DIRECTORY CACHE ARG...
launch() {
  local jar=$1/ibmad-cli.jar cache=$2 name=${0##*/}
  shift 2
  # Called through a link such as perfquery, it is that tool.
  [[ $name == ibmad* ]] || set -- "$name" "$@"
  [[ -r $jar ]] || fail "$jar cannot be read."
  use_utf8_unless_told_otherwise

  local java=("$java_home/bin/java" "${always[@]}" -cp "$jar")
  [[ ! -s $cache ]] || java+=(-XX:AOTCache="$cache")

  local collector=(-XX:+UseSerialGC)
  if runs_for_long "$@"; then
    # A long pause would cost a sweep its replies.
    collector=(-XX:+UseG1GC -XX:MaxGCPauseMillis=50)
  else
    java+=("${brief[@]}")
  fi
  local chosen=${IBMAD_JAVA_OPTIONS:-}${JAVA_TOOL_OPTIONS:-}${JDK_JAVA_OPTIONS:-}${_JAVA_OPTIONS:-}
  [[ $chosen =~ -XX:\+Use(Serial|Parallel|G1|Z|Shenandoah|Epsilon)GC ]] || java+=("${collector[@]}")
  # shellcheck disable=SC2206
  java+=(${IBMAD_JAVA_OPTIONS:-})

  # A JVM that cannot start exits with 1. The user's options or a limit on memory can cause that, so then it is tried.
  if [[ -n $chosen || $(ulimit -v) != unlimited ]]; then
    local complaint
    complaint=$(trap - ERR && "${java[@]}" --dry-run io.ibmad.cli.Main 2>&1 </dev/null) ||
      fail "Java does not start: ${complaint//$'\n'/ }"
  fi
  exec "${java[@]}" io.ibmad.cli.Main "$@"
}
