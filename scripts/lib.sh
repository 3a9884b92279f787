# Shared by the scripts, which source it. Leaves the working folder alone.
# shellcheck shell=bash disable=SC2034

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# So that another clone, build folder or locale finds the same objects in ccache.
export CCACHE_BASEDIR=$root CCACHE_NOHASHDIR=1 CCACHE_SLOPPINESS=locale

build_packages=(g++ cmake ninja-build ccache pkg-config libarchive-dev libboost-dev libcli11-dev libcpp-httplib-dev
  libexpected-dev libfmt-dev libkainjow-mustache-dev libre2-dev libsimdjson-dev libutfcpp-dev
  libyaml-cpp-dev nlohmann-json3-dev)
test_packages=(libgtest-dev libgmock-dev bzip2 clang clang-19 gdb git llvm make python3 xz-utils)

# Installs the Debian packages that are missing. Where it cannot, it names them and lets the build find out.
need_packages() {
  local missing=() package sudo=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  if ! grep -qs '^ID=debian' /etc/os-release || ! command -v "${sudo[0]:-apt-get}" >/dev/null; then
    echo "These packages are needed (by their Debian 12 names): ${missing[*]}" >&2
    return 0
  fi
  echo "Installing: ${missing[*]}" >&2
  "${sudo[@]}" apt-get update -qq >&2
  "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# The cpp-httplib that a release ships, and that scripts/test --protocol tests beside the system's.
httplib_version=0.43.2
httplib=$root/build-release/httplib-$httplib_version

fetch_httplib() {
  [ -f "$httplib/include/httplib.h" ] ||
    micromamba create -q -y --no-deps -p "$httplib" -c conda-forge "cpp-httplib==$httplib_version" >&2
}

# build FOLDER TARGET [CMAKE OPTION...]: configures when needed, and writes only to stderr.
build() {
  local folder=$root/$1 target=$2
  shift 2
  if [ ! -f "$folder/build.ninja" ] || [ $# -gt 0 ]; then
    cmake -S "$root" -B "$folder" -G Ninja --log-level=WARNING "$@" >&2
  fi
  cmake --build "$folder" --target "$target" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" | sed -u '/^ninja: no work\|Re-checking globbed/d' >&2
}
