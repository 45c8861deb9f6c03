# Sourced by ./deckle and ./check: finds the tools that they need, or says in one line which is missing.
# Written for bash 3.2, which macOS ships.

fail() {
  echo "$(basename "$0"): $*" >&2
  exit 1
}

# require NAME LEAST ADVICE COMMAND...: the first version that COMMAND prints must be LEAST (major.minor) or later.
# Leaves all that it printed in $version_text.
require() {
  local name=$1 least=$2 advice=$3 found
  shift 3
  version_text=$("$@" 2>&1) || fail "needs $name ${least%.0} or later, and found none that runs; $advice"
  # Debian's Maven prints colour codes, which have digits of their own, even in batch mode.
  found=$(sed -E $'s/\e\\[[0-9;]*m//g' <<<"$version_text" |
    sed -nE '/^(Picked up|NOTE:|WARNING:)/d; s/^[^0-9]*([0-9]+(\.[0-9]+)?).*/\1/p' | sed -n 1p)
  awk -v found="$found" -v least="$least" 'BEGIN {
    split(found, f, "."); split(least, l, "."); exit !(f[1] * 1000 + f[2] >= l[1] * 1000 + l[2]) }' ||
    fail "needs $name ${least%.0} or later, but found ${found:-an unknown version}; $advice"
}

java_bin=${JAVA_HOME:+$JAVA_HOME/bin/}

require_java() {
  require Java 17.0 "install a JDK, or set JAVA_HOME to one" "${java_bin}java" -version
}

require_build_tools() {
  require "a JDK of Java" 17.0 "install one, or set JAVA_HOME to it" "${java_bin}javac" -version
  require Maven 3.8 "get it from https://maven.apache.org" mvn -B --version
  require Node.js 20.0 "get it from https://nodejs.org" node --version
  require npm 9.0 "it comes with Node.js" npm --version
}
