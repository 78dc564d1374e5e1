# shellcheck shell=bash
# Shared by the commands that install and build. Source it.

repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)
preset=${SLUICE_PRESET:-default}
python_folder=$repository/build/python
last_passed=${XDG_CACHE_HOME:-$HOME/.cache}/sluice/last-passed-commit

# With relative paths, the compiler's cache also serves another clone.
export CCACHE_BASEDIR=$repository CCACHE_NOHASHDIR=1

# The distribution's Kokkos serves the preset 'system', and the others if its source package cannot be had.
build_packages=(g++ make cmake ninja-build ccache dpkg-dev libboost-dev libcli11-dev libyaml-cpp-dev libhdf5-dev
  libeigen3-dev libicu-dev nlohmann-json3-dev libpng-dev zlib1g-dev libnetcdf-dev libscotch-dev libopenmpi-dev openmpi-bin
  "${SLUICE_KOKKOS_PACKAGE:-libtrilinos-kokkos-dev}")
# Trilinos's packages bring a shared Kokkos of their own, which cannot be in one program with Debian's other.
if [ "${SLUICE_KOKKOS_PACKAGE:-}" != libkokkos-dev ]; then build_packages+=(trilinos-all-dev libptscotch-dev); fi
if [ "$preset" = clang ]; then build_packages+=(clang-19 libomp-19-dev); fi
if [ "$preset" = hip ] && ! command -v hipcc >/dev/null; then build_packages+=(hipcc librocthrust-dev); fi
test_packages=(libgtest-dev libgmock-dev libbenchmark-dev file python3-dev)

install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian or Ubuntu, so nothing is installed. sluice needs the equivalents of: $*" >&2
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    [ "$(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null)" = installed ] || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "error: packages are missing and there is no sudo. Have root run: apt-get install ${missing[*]}" >&2
      exit 3
    fi
    as_root=(sudo)
  fi
  echo "Installing${as_root:+ through sudo}: ${missing[*]}" >&2
  "${as_root[@]}" apt-get -qq update >&2 || echo "warning: not all package lists could be updated" >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get -qq install -y --no-install-recommends "${missing[@]}" >&2
}

# install_python_packages [plot|scripts]: by default all that the tests need.
install_python_packages() {
  local name=requirements${1:+-$1}.txt all
  all=$(cat "$repository"/utilities/requirements*.txt)
  [ "$all" != "$(cat "$python_folder/$name" 2>/dev/null)" ] || return 0
  install_packages python3 python3-venv
  echo "Installing the packages of utilities/$name into build/python" >&2
  python3 -m venv "$python_folder"
  "$python_folder/bin/pip" install --quiet --disable-pip-version-check --requirement "$repository/utilities/$name"
  echo "$all" >"$python_folder/$name"
}

# Debian's Kokkos 5 leaves out two empty archives that its CMake package asks for, so a mended copy stands in for it.
copy_debian_kokkos() {
  local copy=$repository/build/kokkos/debian folder name
  mkdir -p "$copy"
  dpkg-query -L libkokkos-dev | grep -E '^/usr/(include|lib)/' | tar -c --no-recursion -T - 2>/dev/null | tar -x -C "$copy"
  folder=$(dirname "$(dpkg-query -L libkokkos-dev | grep '/libkokkoscore.so$')")
  cp -a "$folder"/libkokkos*.so.* "$copy$folder"
  for name in algorithms simd; do
    [ -e "$copy$folder/libkokkos$name.a" ] || ar rc "$copy$folder/libkokkos$name.a"
  done
  export Kokkos_ROOT=$copy/usr
}

# configure [CMAKE OPTIONS]
configure() {
  if [ "${SLUICE_KOKKOS_PACKAGE:-}" = libkokkos-dev ]; then copy_debian_kokkos; fi
  cmake -S "$repository" --preset "$preset" "$@" >&2
}

build() {
  cmake --build "$repository/build/$preset" --parallel "${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}" "$@" >&2
}

build_sluice() {
  install_packages "${build_packages[@]}"
  [ -f "$repository/build/$preset/build.ninja" ] || configure -DSLUICE_TESTS=OFF
  build --target sluice
}

python_options=(-DSLUICE_PYTHON_MODULE=ON "-DPython_EXECUTABLE=$python_folder/bin/python")

build_python_module() {
  install_packages "${build_packages[@]}" python3-dev
  install_python_packages scripts
  local cache=$repository/build/$preset/CMakeCache.txt
  [ -f "$repository/build/$preset/build.ninja" ] || configure -DSLUICE_TESTS=OFF "${python_options[@]}"
  grep -q '^SLUICE_PYTHON_MODULE:BOOL=ON' "$cache" || configure "${python_options[@]}"
  build --target sluice_python
}

# The tests and the benchmarks share one configuration, so that going from one to the other rebuilds nothing.
configure_for_development() {
  install_packages "${build_packages[@]}" "${test_packages[@]}"
  install_python_packages
  configure -DSLUICE_TESTS=ON "${python_options[@]}" "-DSLUICE_PYTHON=$python_folder/bin/python" ${CI:+-DSLUICE_WERROR=ON} \
    "-DSLUICE_REQUIRE_TRILINOS=${SLUICE_REQUIRE_TRILINOS:-OFF}" "-DSLUICE_WEEKLY=${SLUICE_WEEKLY:-OFF}"
}

# The commit that a change is measured from: SLUICE_BASE, or else the last one that passed .ci/run on this machine, or
# else the last one that is a day older than HEAD. It prints nothing if none of them is an ancestor.
base_commit() {
  local commit day_before
  day_before=$(git rev-list -1 --before=$(($(git log -1 --format=%ct) - 86400)) HEAD)
  for commit in "${SLUICE_BASE:-}" "$(cat "$last_passed" 2>/dev/null)" "$day_before"; do
    if git merge-base --is-ancestor "$commit" HEAD 2>/dev/null; then echo "$commit" && return; fi
  done
}

# sources_to_check [--all]: the C++ sources that the change affects, or all of them.
sources_to_check() {
  local base
  base=$(base_commit)
  if [ "${1:-}" = --all ] || [ -z "$base" ]; then
    git ls-files --cached --others --exclude-standard '*.cpp'
  else
    python3 "$repository/utilities/sluice_tools/affected.py" "$base"
  fi
}

build_benchmarks() {
  install_packages gmsh
  configure_for_development
  build --target sluice sluice_micro_benchmarks
}
