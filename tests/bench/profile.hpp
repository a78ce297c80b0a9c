// One kind of query with no peer and no checks, for a profiler to sample.
#pragma once

#include <string_view>

namespace fishmmo::bench {

inline constexpr const char* ProfileNames =
    "hitscan, blast, bone-pierce, bone-blast, terrain, town";

/// Throws `std::invalid_argument` for a name that is not among those.
void RunForProfiler(std::string_view name);

}  // namespace fishmmo::bench
