#!/usr/bin/env bash
# Builds and runs tests/package, a game's own project, by each route to the library.
# The release preset must have been built.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
need git

folder=$root/build/package
mkdir -p "$folder"

# try ROUTE BUILD_FOLDER [cmake arguments]
try() {
  local route=$1 build=$2
  shift 2
  rm -f "$build/CMakeCache.txt"
  if cmake -S "$root/tests/package" -B "$build" -DROUTE="$route" "$@" >"$build.log" 2>&1 &&
    cmake --build "$build" --parallel "$jobs" >>"$build.log" 2>&1 &&
    ctest --test-dir "$build" --output-on-failure --no-tests=error >>"$build.log" 2>&1; then
    echo "$route: resolved a shot in a program and in a shared library"
  else
    cat "$build.log" >&2
    die "the route '$route' failed"
  fi
}

# The package is moved after it is installed, so it may hold no absolute path.
rm -rf "$folder/staging" "$folder/prefix"
cmake --install "$root/build/release" --prefix "$folder/staging" >/dev/null
mv "$folder/staging" "$folder/prefix"
try find_package "$folder/installed" -DCMAKE_PREFIX_PATH="$folder/prefix"

# A repository of the files as they are now, committed or not.
snapshot() {
  git -C "$root" --git-dir="$folder/repository.git" --work-tree=. -c user.name=test \
    -c user.email=test@localhost -c commit.gpgsign=false -c core.hooksPath=/dev/null "$@"
}
unset GIT_DIR GIT_INDEX_FILE GIT_WORK_TREE
git init --quiet --bare "$folder/repository.git"
snapshot add --all CMakeLists.txt LICENSE cmake include src
snapshot diff --cached --quiet || snapshot commit --quiet --message Snapshot

# The other two routes are configured afresh, but share folders, so the library is compiled once.
shared=$folder/from_source
try FetchContent "$shared" -DCMAKE_UNITY_BUILD=ON -DFETCHCONTENT_BASE_DIR="$shared" \
  -DLIBRARY_URL="file://$folder/repository.git" -DLIBRARY_TAG="$(snapshot rev-parse HEAD)"
try add_subdirectory "$shared" -DCMAKE_UNITY_BUILD=ON -DFETCHCONTENT_BASE_DIR="$shared" \
  -DLIBRARY_FOLDER="$shared/fishmmo_targeting-src"
