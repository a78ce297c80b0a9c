#!/usr/bin/env bash
# cmake/dev lint [--fix] [check...]. Every check runs, even after one has failed.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$root"

# files PATTERN FOLDER...
files() { find "${@:2}" -type f -name "$1" | LC_ALL=C sort; }
sources() { files '*.[ch]pp' include src tests docs; }

# Jolt is not among Debian's packages, so what needs it is formatted and no more.
without_jolt() { grep -v jolt; }

bullet_flags() {
  sed -n 's/^BULLET_INCLUDE_DIR:PATH=/-isystem/p' build/lint/CMakeCache.txt
}

check_format() {
  local mode=(--dry-run --Werror)
  if $fix; then mode=(-i); fi
  sources | xargs clang-format "${mode[@]}"
}

check_includes() {
  # The edges go on to tsort, which fails on a cycle within a module.
  files '*.[ch]pp' include src | xargs awk -f cmake/scripts/includes.awk | tsort >/dev/null
}

check_snippets() {
  local page fresh status=0
  for page in $(files '*.md' docs tests) README.md; do
    [[ -e $page ]] || continue
    if ! fresh=$(awk -f cmake/scripts/snippets.awk "$page"); then
      status=1
    elif $fix; then
      [[ $fresh == "$(<"$page")" ]] || printf '%s\n' "$fresh" >"$page"
    elif ! diff -u "$page" - <<<"$fresh"; then
      say "$page differs from its sources; 'cmake/dev lint --fix snippets' rewrites it"
      status=1
    fi
  done
  return $status
}

# Alone, without exceptions or RTTI, and with the two empty macros of <windows.h>.
check_headers() {
  files '*.hpp' include | without_jolt | xargs -P "$jobs" -n 1 \
    clang++ -std=c++20 -fsyntax-only -fno-exceptions -fno-rtti -Dnear= -Dfar= -Werror \
    -Iinclude "$(bullet_flags)" -x c++ /dev/null -include
}

# clang-tidy spends most of its time in the headers that every source shares, so the sources are
# checked in a few batches, and those of a batch must not define one name twice. They are joined,
# not included, since some checks look only at the main file.
check_tidy() {
  local folder=$root/build/lint/batches
  rm -rf "$folder"
  mkdir -p "$folder"
  files '*.hpp' include | without_jolt | sed 's|^include/\(.*\)|#include <\1>|' >"$folder/headers"
  { files '*.cpp' src tests docs | without_jolt && echo build/lint/batches/headers; } |
    awk -v root="$root" -v folder="$folder" -v bullet="$(bullet_flags)" \
      -f cmake/scripts/batches.awk build/lint/compile_commands.json - || return
  export -f tidy_batch
  # Largest first, so that no core is left alone with it at the end.
  ls -S "$folder"/*.cpp | tr '\n' '\0' | xargs -0 -P "$jobs" -n 1 bash -c 'tidy_batch "$1"' -
}

# Runs clang-tidy on one batch, and turns its line numbers back into those of the sources.
tidy_batch() {
  set -o pipefail
  clang-tidy --quiet --config-file=.clang-tidy -p "${1%/*}" "$1" 2>&1 | awk -v batch="$1" '
    BEGIN { while ((getline text <batch) > 0) {
      if (sub(/^#undef FISHMMO_NEXT_SOURCE \/\/ /, "", text)) { source = text; start = count + 1 }
      count++; origin[count] = source ":" (count - start)
    } }
    index($0, batch ":") == 1 {
      $0 = substr($0, length(batch) + 2); $0 = origin[$0 + 0] substr($0, index($0, ":"))
    }
    !/ generated\.$/'
}

fix=false
checks=()
for argument; do
  case $argument in
    --fix) fix=true ;;
    format | includes | snippets | headers | tidy) checks+=("$argument") ;;
    *) die "there is no check '$argument': format, includes, snippets, headers, tidy" ;;
  esac
done
((${#checks[@]} > 0)) || checks=(format includes snippets headers tidy)

if [[ ${checks[*]} == *format* ]]; then need clang-format; fi
if [[ ${checks[*]} =~ headers|tidy ]]; then
  need clang clang-tidy libglm-dev catch2 libbullet-dev
  configure lint
fi

failed=()
for check in "${checks[@]}"; do
  say "checking $check"
  "check_$check" || failed+=("$check")
done
((${#failed[@]} == 0)) || die "lint failed: ${failed[*]}"
say "lint passed"
