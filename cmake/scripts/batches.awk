# Reads CMake's compile_commands.json, then the list of sources to check. Joins the sources into a
# few batches in `folder`, and writes the batches' own compile_commands.json there.

function batch_of(source) {
  # These two set a macro that changes what a shared header declares.
  if (source == "tests/main.cpp") return "catch"
  if (source == "src/bvh/walk_avx2.cpp") return "avx2"
  # The benchmark names some headers as the tests and arena do, so it must stay apart from both.
  return target[source] ~ /^(targeting_tests|targeting_fuzz|arena(_parts)?)$/ ? "tests" : "library"
}

function value(line) {
  sub(/^ *"[a-z]+": "/, "", line)
  sub(/",?$/, "", line)
  return line
}

function quoted(text) { return "\\\"" text "\\\"" }

function note(path, command) {
  path = substr(path, length(root) + 2)
  match(command, /[^\/]+\.dir\//)
  target[path] = substr(command, RSTART, RLENGTH - 5)
  command = substr(command, 1, index(command, " -o ") - 1)
  flags[path] = substr(command, index(command, " "))
}

NR == FNR {
  if ($1 == "\"command\":") command = value($0)
  if ($1 == "\"file\":") {
    path = value($0)
    if (path !~ /\/Unity\/unity_/) note(path, command)
    else while ((getline text <path) > 0) if (split(text, parts, "\"") == 3) note(parts[2], command)
  }
  next
}

!($0 in target) {
  if ($0 !~ /^(tests\/package|build)\//) {
    print $0 ": no target compiles it" >"/dev/stderr"
    failed = 1
  }
  target[$0] = "standalone"
  flags[$0] = " -std=c++20 " quoted("-I" root "/include") " " quoted(bullet)
}

{
  batch = folder "/" batch_of($0) ".cpp"
  if (!(batch in commands)) commands[batch] = "clang++"
  if (!joined[batch, target[$0]]++) commands[batch] = commands[batch] flags[$0]
  directory = root "/" $0
  sub(/\/[^\/]*$/, "", directory)
  commands[batch] = commands[batch] " -iquote " quoted(directory)

  # The comment maps lines back to the source; the #undef restarts the search for repeated includes.
  print "#undef FISHMMO_NEXT_SOURCE // " $0 >batch
  while ((getline text <$0) > 0) {
    # A batch holds several programs. .clang-tidy lists these names as functions that may not throw.
    if (sub(/^int main\(/, "int Main" (mains[batch] + 1) "(", text)) mains[batch]++
    print text >batch
  }
  if (mains[batch] > 12) {
    print $0 ": .clang-tidy names only 12 programs in a batch" >"/dev/stderr"
    failed = 1
  }
  close($0)
}

END {
  database = folder "/compile_commands.json"
  separator = "["
  for (batch in commands) {
    printf "%s\n{\"directory\": \"%s\", \"file\": \"%s\", \"command\": \"%s -c %s\"}", separator,
      folder, batch, commands[batch], quoted(batch) >database
    separator = ","
  }
  print "\n]" >database
  exit failed
}
