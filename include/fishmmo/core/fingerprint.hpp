#pragma once

#include <cstdint>

namespace fishmmo {

/// A hash of this build's answers to a fixed set of aims, blends and queries. Compare it at the
/// handshake: peers whose fingerprints differ will now and then disagree about a hit, whether
/// because of a compiler setting or of a version of the library that rounds differently.
///
/// Each call works it out afresh, in the calling thread's floating-point mode, and allocates; call
/// it once, on the thread that resolves hits. Equal values are strong evidence, not proof.
[[nodiscard]] std::uint64_t NumericsFingerprint();

}  // namespace fishmmo
