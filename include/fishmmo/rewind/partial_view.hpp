// Partial updates: each packet carries only some bodies, and a client says which packets it had.
// The server keeps an `UpdateLog` for each connection, and the client a `Replica`.
#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <fishmmo/core/limits.hpp>
#include <fishmmo/rewind/rewind_target.hpp>

namespace fishmmo {

/// Counts the packets that the server sends on one connection. It may start anywhere, and wraps.
using PacketNumber = std::uint16_t;

/// One tick, in the units of `SentBody::delay`. `6 * DelayPerTick` is a delay of six ticks.
inline constexpr std::uint16_t DelayPerTick = 256;

/// How bodies are shown between their updates. Server and client need equal settings.
struct PartialUpdateSettings {
    /// The longest delay that an update may have, up to `Limits::MaxDelayTicks`.
    std::uint32_t maxDelayTicks = 12;
    /// The longest blend between two updates, from 1 to `Limits::MaxWindowTicks`. If they are
    /// further apart, the body rests at the first, and then moves to the second over this many
    /// ticks.
    std::uint32_t maxBlendTicks = 12;
    /// How many ticks a body keeps moving past its newest update, at the velocity of its last two.
    /// With 0 it holds still. At most `Limits::MaxDelayTicks`.
    std::uint32_t extrapolationTicks = 0;
    /// How many packets a receipt covers, 32 to `Limits::MaxReceiptPackets`; it should be at least
    /// half a second's worth. With 0 there are no receipts, and the server assumes that nothing is
    /// lost.
    std::uint32_t receiptPackets = 128;
    /// The server stops believing a client that says it lost this many updates of one body in a
    /// row, and clamps its view. 2 to 255.
    std::uint32_t maxLostUpdates = 6;
};

/// Which packets a client had applied at some time. `Replica::ViewAt` makes it.
struct Receipt {
    /// How many packets it had applied in all. Of two receipts, the later has the higher count.
    /// With 0, the receipt lists no packet.
    std::uint32_t counter = 0;
    PacketNumber newest = 0;  ///< The newest packet that it had applied.
    /// A bit for each recent packet. Bit `i % 32` of word `i / 32` is set if packet `newest - i`
    /// was applied.
    std::array<std::uint32_t, Limits::MaxReceiptPackets / 32> applied{};

    friend constexpr bool operator==(const Receipt&, const Receipt&) = default;
};

/// All that the server needs to rebuild a client's screen, whatever the size of the crowd. The
/// client sends one with every input, whether or not it casts.
struct PartialView {
    TickOffset moment{};  ///< The time that the client drew, before each body's own delay.
    /// Which packets the client had. Without it, the server assumes that all it sent has arrived.
    std::optional<Receipt> receipt{};

    friend constexpr bool operator==(const PartialView&, const PartialView&) = default;
};

}  // namespace fishmmo
