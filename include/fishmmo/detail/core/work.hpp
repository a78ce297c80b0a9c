// Counts what queries and edits do, so that a test can bound a cost without a clock.
//
// Only the library that the tests link is built with FISHMMO_COUNT_WORK. In any other build the
// counting compiles to nothing, and there is no counter.
#pragma once

#include <cstdint>

namespace fishmmo::detail {

struct Work {
    std::uint64_t nodesVisited = 0;    ///< Tree nodes whose children a query tested.
    std::uint64_t leavesVisited = 0;   ///< Bodies, colliders and triangles that a tree offered.
    std::uint64_t shapesTested = 0;    ///< Exact tests of a hitbox, a collider or a triangle.
    std::uint64_t nodesWritten = 0;    ///< Writes to a tree node, each of one child's bounds.
    std::uint64_t leavesSorted = 0;    ///< Leaves that a scene's rebuild read or compared.
    std::uint64_t objectsVisited = 0;  ///< Objects that an `ObjectDirectory` looked up.
    std::uint64_t cellsProbed = 0;     ///< Reads of the hash tables of a history or a log.
};

/// The calling thread's counts. Defined only in a library that counts.
Work& WorkOfThread();

}  // namespace fishmmo::detail

/// Adds one to a field of `Work`. Use it in src/ only, since a game compiles the headers.
#ifdef FISHMMO_COUNT_WORK
#define FISHMMO_COUNT(field) static_cast<void>(++::fishmmo::detail::WorkOfThread().field)
#else
#define FISHMMO_COUNT(field) static_cast<void>(0)
#endif
