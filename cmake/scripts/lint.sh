#!/usr/bin/env bash
# cmake/dev lint [--fix] [check...]. Every check runs, even after one has failed.
source "$(dirname "${BASH_SOURCE[0]}")/common.sh"
cd "$root"

# files PATTERN FOLDER...
files() { find "${@:2}" -type f -name "$1" | LC_ALL=C sort; }
sources() { files '*.[ch]pp' include src tests docs && files '*.[ch]' include docs; }

# Jolt and PhysX are not among Debian's packages, so what needs them is formatted and no more.
without_unpackaged() { grep -v -e jolt -e physx; }

public_headers() { files '*.hpp' include | grep -v /detail/ | without_unpackaged; }

bullet_flags() {
  sed -n 's/^BULLET_INCLUDE_DIR:PATH=/-isystem/p' build/lint/CMakeCache.txt
}

# Rewrites std::min(a, b) in the installed headers as (std::min)(a, b), which no macro replaces.
shield_min_and_max() {
  local call='((std|glm)::(numeric_limits<[^<>]*>::)?(min|max))\('
  { grep -rlE "$call" include || true; } | xargs -r sed -i -E "/^ *\/\//!s/$call/(\1)(/g"
}

check_format() {
  local mode=(--dry-run --Werror)
  if $fix; then
    mode=(-i)
    shield_min_and_max
  fi
  sources | xargs clang-format "${mode[@]}"
}

check_includes() {
  # The edges go on to tsort, which fails on a cycle within a module.
  sources | grep -E '^(include|src)/' | xargs awk -f cmake/scripts/includes.awk | tsort >/dev/null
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

# Each relative link of a page names a file, and its anchor a heading there, as GitHub spells it.
check_links() {
  local page link file status=0
  for page in $(files '*.md' docs tests) ./README.md; do
    for link in $(sed '/^ *```/,/^ *```/d' "$page" | grep -oE '\]\([^):]+\)' | tr -d ']()'); do
      file=${page%/*}/${link%%#*}
      [[ $link != '#'* ]] || file=$page
      [[ -e $file && ($link != *'#'* || $'\n'$(anchors "$file")$'\n' == *$'\n'${link#*#}$'\n'*) ]] ||
        { say "$page: the link '$link' leads nowhere" && status=1; }
    done
  done
  return $status
}

anchors() { sed -nE 's/^#+ //p' "$1" | tr 'A-Z ' 'a-z-' | tr -cd 'a-z0-9_\n-'; }

# compile_each [flags], each header that standard input lists, alone.
compile_each() {
  xargs -P "$jobs" -I {} clang++ -std=c++20 -fsyntax-only -Werror -Iinclude "$(bullet_flags)" \
    -include {} "$@"
}

check_headers() {
  # Without exceptions or RTTI, and with the two empty macros of <windows.h>.
  local flags=(-fno-exceptions -fno-rtti -Dnear= -Dfar=) shared=build/lint/shared.hpp status=0
  public_headers | compile_each "${flags[@]}" -x c++ /dev/null || status=1
  # A private header is only ever reached through those, so it may find other libraries' headers
  # precompiled. It must still include all that it needs of ours.
  grep -rhoE '^#include <([a-z_]+|glm/.*)>' include | sort -u >"$shared"
  clang++ -std=c++20 "${flags[@]}" -fpch-instantiate-templates -x c++-header "$shared" -o "$shared.pch"
  files '*.hpp' include/fishmmo/detail | without_unpackaged |
    compile_each "${flags[@]}" -include-pch "$shared.pch" -x c++ /dev/null || status=1
  check_c_headers || status=1
  check_game_macros || status=1
  check_old_language || status=1
  check_bullet_for_msvc || status=1
  return $status
}

# Each C header compiles alone, as strict C99 and as C++, with the macros of <windows.h>.
check_c_headers() {
  local flags=(-fsyntax-only -Wall -Wextra -Wpedantic -Werror -Iinclude -Dnear= -Dfar=)
  local wrappers=() header
  for header in $(files '*.h' include); do
    wrappers+=("build/lint/${header##*/}.c")
    echo "#include <${header#include/}>" >"${wrappers[-1]}"
  done
  clang -std=c99 "${flags[@]}" "${wrappers[@]}" &&
    clang -x c++ -std=c++11 "${flags[@]}" "${wrappers[@]}"
}

# The public headers compile after a game's macros, which still work after them. The standard headers
# come first, since MSVC's and libc++'s guard themselves and libstdc++'s do not. The umbrella header
# comes last, since it hides the macros from all that it includes.
check_game_macros() {
  local game=build/lint/game_macros.cpp
  grep -rhoE '^#include <[a-z_]+>' include | sort -u >"$game"
  cat >>"$game" <<'TEXT'
// <windows.h>
#define min(a, b) ((a) < (b) ? (a) : (b))
#define max(a, b) ((a) > (b) ? (a) : (b))
// Unreal
#define check(condition) static_assert(condition)
#define verify(condition) static_assert(condition)
#define ensure(condition) static_assert(condition)
TEXT
  public_headers | sed -n '/targeting\.hpp/!s|^include/\(.*\)|#include <\1>|p' >>"$game"
  printf '%s\n' '#include <fishmmo/targeting.hpp>' \
    'check(min(1, 2) == 1); verify(max(1, 2) == 2); ensure(true);' >>"$game"
  clang++ -std=c++20 -fsyntax-only -Werror -Iinclude "$(bullet_flags)" "$game" && return
  say "a header breaks under a game's macros; 'cmake/dev lint --fix format' mends min and max"
  return 1
}

# As C++17, each header that a game starts from gives one error, which asks for C++20.
check_old_language() {
  local header errors status=0
  for header in $(public_headers | grep -E '/(targeting|conformance|[a-z]+_scene)\.hpp'); do
    errors=$(compile_each -std=c++17 -x c++ /dev/null <<<"$header" 2>&1 | grep 'error:' || true)
    [[ $errors == *"needs C++20"* && $errors != *$'\n'* ]] && continue
    say "$header must reach <fishmmo/detail/core/language.hpp> before any C++20:"$'\n'"$errors"
    status=1
  done
  return $status
}

# Under MSVC, btDbvt.h has templates where it otherwise has virtual methods.
check_bullet_for_msvc() {
  clang++ -std=c++20 -fsyntax-only -Werror -Iinclude "$(bullet_flags)" -x c++ - <<'TEXT'
#include <LinearMath/btAabbUtil2.h>
#include <LinearMath/btAlignedObjectArray.h>
#include <cstring>
#include <memory.h>
#include <type_traits>
#define _WIN32
#define _MSC_VER 1930
#include <BulletCollision/BroadphaseCollision/btDbvt.h>
#undef _MSC_VER
#undef _WIN32
static_assert(!std::is_polymorphic_v<btDbvt::ICollide>);
#include <fishmmo/adapters/bullet_scene.hpp>
TEXT
}

# walks_for EXPECTED TARGET [flags]: the vector instructions that the walk is compiled for there.
walks_for() {
  local chosen
  chosen=$(clang++ --target="$2" "${@:3}" -E -dM -nostdinc++ src/math/instruction_sets.hpp |
    sed -n 's/^#define FISHMMO_HAS_\([A-Z0-9]*\).*/\1/p' | sort | xargs)
  [[ $chosen == "$1" ]] || { say "${*:2} gets '$chosen', and should get '$1'" && false; }
}

check_targets() {
  walks_for "AVX2 SSE2" x86_64-linux-gnu &&
    walks_for "AVX2 SSE2" i686-linux-gnu -msse2 &&
    walks_for "AVX2 SSE2" x86_64-apple-macos &&
    walks_for "AVX2 SSE2" x86_64-pc-windows-msvc -mavx2 &&
    walks_for "SSE2" x86_64-pc-windows-msvc &&
    walks_for "SSE2" x86_64-scei-ps4 &&
    walks_for "NEON" aarch64-pc-windows-msvc &&
    walks_for "" wasm32-unknown-emscripten -msimd128 &&
    walks_for "SSE2" wasm32-unknown-emscripten -msimd128 -D__SSE2__ # What emcc makes of -msse2.
}

# The sources that the build in that folder compiles.
compiled_in() { sed -n 's/^ *"file": "\(.*\)",\{0,1\}$/\1/p' "$1/compile_commands.json"; }

# tidy BUILD_FOLDER [clang-tidy arguments], on the sources that standard input lists.
tidy() {
  tr '\n' '\0' | xargs -0 -P "$jobs" -n 1 clang-tidy --quiet --config-file=.clang-tidy -p "$@" 2>&1 |
    sed '/ generated\.$/d'
}

# Prints each source that has a using-declaration, an alias of a namespace or one #if within another,
# or a constant or inline function at the top level whose name its code has only once.
may_have_unused='
  function report(    name) { for (name in declared) if (uses[name] == 1) print source }
  FNR == 1 { report(); source = FILENAME; split("", declared); split("", uses) }
  { sub(/\/\/.*/, "") }
  /using [^ ]+;|namespace [A-Za-z_0-9]+ =/ || (/^ *# *if/ && ++depth > 1) { print source }
  /^ *# *endif/ { depth-- }
  /^([A-Za-z].* )?(constexpr|inline) |^(static )?const / && match($0, /[A-Za-z_0-9]+ ?[=({]/) {
    name = substr($0, RSTART, RLENGTH); sub(/ ?[=({]/, "", name); declared[name]
  }
  { count = split($0, words, /[^A-Za-z_0-9]+/); for (i = 1; i <= count; i++) uses[words[i]]++ }
  END { report() }'

# clang-tidy spends most of its time in the headers that every source shares, so it reads a few large
# unity sources; see cmake/lint.cmake. A few checks, and Clang's warnings of unused constants, look
# only at the main file. They run again on each source that has a line that they could object to.
check_tidy() {
  local alone=build/lint/alone status=0 missing
  local main_file_checks='-*,clang-diagnostic-*,misc-unused-alias-decls,misc-unused-using-decls'
  main_file_checks+=,readability-redundant-preprocessor

  configure lint -B "$alone" -DCMAKE_UNITY_BUILD=OFF || return
  missing=$(files '*.cpp' "$root"/{src,tests,docs} | grep -vxFf <(compiled_in "$alone") |
    sed "s|^$root/||" | without_unpackaged)
  [[ -z $missing ]] || { say "no target compiles:" $missing && status=1; }

  # The tests take longest, so they start first.
  compiled_in build/lint | grep -v '\.c$' | awk '{ print !/targeting_tests/, $0 }' | sort | cut -c 3- |
    tidy build/lint || status=1
  files '*.cpp' src tests docs | without_unpackaged | xargs awk "$may_have_unused" | uniq |
    tidy "$alone" --checks="$main_file_checks" || status=1
  files '*.c' docs | xargs -I {} clang-tidy --quiet --config-file=cmake/c.clang-tidy {} -- \
    -std=c99 -Iinclude 2>&1 | sed '/ generated\.$/d' || status=1
  return $status
}

fix=false
checks=()
for argument; do
  case $argument in
    --fix) fix=true ;;
    format | includes | snippets | links | headers | targets | tidy) checks+=("$argument") ;;
    *) die "there is no check '$argument': format, includes, snippets, links, headers, targets, tidy" ;;
  esac
done
((${#checks[@]} > 0)) || checks=(format includes snippets links headers targets tidy)

if [[ ${checks[*]} == *format* ]]; then need clang-format; fi
if [[ ${checks[*]} == *targets* ]]; then need clang; fi
if [[ ${checks[*]} =~ headers|tidy ]]; then
  need clang clang-tidy libglm-dev catch2 libbullet-dev libembree-dev libenet-dev
  configure lint
fi

failed=()
for check in "${checks[@]}"; do
  say "checking $check"
  "check_$check" || failed+=("$check")
done
((${#failed[@]} == 0)) || die "lint failed: ${failed[*]}"
say "lint passed"
