// The walk, written once over a `Lanes` type of eight floats. Define FISHMMO_KERNEL as that type's
// target attribute before including it.
//
// A depth-first walk spends most of its time on mispredicted branches. This one floods a few dozen
// nodes breadth-first with no branch on their contents, which also overlaps their cache misses, and
// then takes what it found near to far. A node that the flood did not reach starts another.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>

#include "bvh/walk.hpp"
#include "math/inlining.hpp"

namespace fishmmo::detail {

inline constexpr std::uint32_t FloodSize = 32;
/// A key is a float's bits, which sort as it does, with the lowest replaced by a lane of the flood.
inline constexpr std::uint32_t KeyLaneBits = FloodSize * NodeWidth - 1;
inline constexpr std::uint32_t KeyDistanceBits = 0x7FFF'FFFFU & ~KeyLaneBits;
/// Covers the relative error of the float arithmetic below.
inline constexpr float Generous = 1.000002F;

template <class Lanes>
struct Reached {
    typename Lanes::Floats distance;
    std::uint32_t lanes;
};

/// The shifts along one axis between which the probe overlaps each box.
template <class Lanes>
struct Shifts {
    typename Lanes::Floats least;
    typename Lanes::Floats most;
};

template <class Lanes>
FISHMMO_KERNEL Shifts<Lanes> ShiftsOf(const Node& node, const Probe& probe, std::size_t axis) {
    return {
        Lanes::Subtract(Lanes::Load(node.edges[axis].data()), Lanes::Splat(probe.box.high[axis])),
        Lanes::Subtract(Lanes::Load(node.edges[axis + 3].data()),
                        Lanes::Splat(probe.box.low[axis]))};
}

/// Measures the travel at which the probe enters each box.
template <class Lanes>
class TravelTest {
public:
    using Floats = typename Lanes::Floats;

    FISHMMO_KERNEL explicit TravelTest(const Probe& probe) : probe_(probe) {}

    [[nodiscard]] FISHMMO_KERNEL float Limit(float reach) const {
        return (reach < probe_.range ? reach : probe_.range) * Generous;
    }

    FISHMMO_KERNEL Reached<Lanes> operator()(const Node& node, const Floats& limit) const {
        const Slab x = SlabOf(node, 0);
        const Slab y = SlabOf(node, 1);
        const Slab z = SlabOf(node, 2);
        const Floats entry =
            Lanes::Max(Lanes::Max(x.entry, y.entry), Lanes::Max(z.entry, Lanes::Splat(0)));
        const Floats exit = Lanes::Min(Lanes::Min(x.exit, y.exit), Lanes::Min(z.exit, limit));
        return {entry, Lanes::AtMost(entry, Lanes::Multiply(exit, Lanes::Splat(Generous)))};
    }

private:
    struct Slab {
        Floats entry;
        Floats exit;
    };

    [[nodiscard]] FISHMMO_KERNEL Slab SlabOf(const Node& node, std::size_t axis) const {
        const Shifts<Lanes> shifts = ShiftsOf<Lanes>(node, probe_, axis);
        const Floats first = Lanes::Multiply(shifts.least, Lanes::Splat(probe_.pace[axis]));
        const Floats second = Lanes::Multiply(shifts.most, Lanes::Splat(probe_.pace[axis]));
        return {Lanes::Min(first, second), Lanes::Max(first, second)};
    }

    Probe probe_;
};

/// Measures the squared distance from the probe to each box.
template <class Lanes>
class NearnessTest {
public:
    using Floats = typename Lanes::Floats;

    FISHMMO_KERNEL explicit NearnessTest(const Probe& probe) : probe_(probe) {}

    [[nodiscard]] FISHMMO_KERNEL float Limit(float reach) const {
        const float radius = reach < probe_.range ? reach : probe_.range;
        return radius * radius * Generous + 1.0e-12F;
    }

    FISHMMO_KERNEL Reached<Lanes> operator()(const Node& node, const Floats& limit) const {
        const Floats squared =
            Lanes::Add(Lanes::Add(SquaredGap(node, 0), SquaredGap(node, 1)), SquaredGap(node, 2));
        return {squared, Lanes::AtMost(squared, limit)};
    }

private:
    [[nodiscard]] FISHMMO_KERNEL Floats SquaredGap(const Node& node, std::size_t axis) const {
        const Shifts<Lanes> shifts = ShiftsOf<Lanes>(node, probe_, axis);
        const Floats gap = Lanes::Max(shifts.least, Lanes::Min(shifts.most, Lanes::Splat(0)));
        return Lanes::Multiply(gap, gap);
    }

    Probe probe_;
};

/// Takes a number, since the address may lie outside its array.
FISHMMO_ALWAYS_INLINE void Prefetch([[maybe_unused]] std::uintptr_t address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(std::bit_cast<const void*>(address));
#endif
}

FISHMMO_ALWAYS_INLINE void Prefetch(const LeafArrays& arrays, std::uint32_t leaf) {
    const auto element = [leaf](const LeafArray& array) {
        return std::bit_cast<std::uintptr_t>(array.first) + leaf * array.stride;
    };
    for (const LeafArray& array : arrays) {
        Prefetch(element(array));
        Prefetch(element(array) + array.stride - 1);
    }
}

FISHMMO_ALWAYS_INLINE void Prefetch(const Node& node) {
    const auto address = std::bit_cast<std::uintptr_t>(&node);
    Prefetch(address);
    Prefetch(address + 64);
    Prefetch(address + 128);
    Prefetch(address + 192);
}

/// Returns the reach as the visitor left it. It recurses no deeper than the tree.
template <class Lanes, class Test>
FISHMMO_KERNEL float Flood(const Node* nodes, std::uint32_t root, const Probe& probe, float reach,
                           const LeafVisitor& visitor) {
    // Appending writes a whole vector, hence the spare lanes.
    using List = std::array<std::uint32_t, (FloodSize + 2) * NodeWidth>;
    List queue;
    List queueKeys;
    List found;
    queue[0] = root;
    std::uint32_t queued = 1;
    std::uint32_t foundCount = 0;
    std::uint32_t next = 0;

    const Test test(probe);
    const std::uint32_t mask = probe.box.classes;
    float limit = test.Limit(reach);
    const typename Lanes::Floats limits = Lanes::Splat(limit);
    for (; next < queued && next < FloodSize; ++next) {
        const Node& node = nodes[queue[next]];
        const Reached<Lanes> reached = test(node, limits);
        const std::uint32_t lanes = reached.lanes & Lanes::Intersect(node.classes.data(), mask);
        const typename Lanes::Words children = Lanes::Load(node.children.data());
        const std::uint32_t leaves = Lanes::TopBits(children);
        const typename Lanes::Words keys =
            Lanes::Keys(reached.distance, KeyDistanceBits, next * NodeWidth);
        Lanes::Append(&queueKeys[queued], keys, lanes & ~leaves);
        const std::uint32_t before = queued;
        queued += Lanes::Append(&queue[queued], children, lanes & ~leaves);
        if (visitor.arrays != nullptr) {
            Prefetch(nodes[queue[std::min(before, queued - 1)]]);
            Prefetch(nodes[queue[queued - 1]]);
        }
        foundCount += Lanes::Append(&found[foundCount], keys, lanes & leaves);
    }
    const auto childOf = [&](std::uint32_t key) {
        const std::uint32_t lane = key & KeyLaneBits;
        return nodes[queue[lane / NodeWidth]].children[lane % NodeWidth];
    };
    if (visitor.arrays != nullptr && foundCount <= FloodSize) {
        for (std::uint32_t index = 0; index < foundCount; ++index)
            Prefetch(*visitor.arrays, childOf(found[index]) & ~LeafBit);
    }
    for (; next < queued; ++next) found[foundCount++] = queueKeys[next];

    std::uint32_t floor = 0;
    for (std::uint32_t taken = 0; taken < foundCount; ++taken) {
        const std::uint32_t key = Lanes::LeastFrom(found.data(), foundCount, floor);
        if ((key & KeyDistanceBits) > std::bit_cast<std::uint32_t>(limit)) break;
        floor = key + 1;
        const std::uint32_t child = childOf(key);
        reach = (child & LeafBit) != 0 ? visitor.visit(visitor.context, child & ~LeafBit)
                                       : Flood<Lanes, Test>(nodes, child, probe, reach, visitor);
        limit = test.Limit(reach);
    }
    return reach;
}

template <class Lanes>
FISHMMO_KERNEL void WalkWith(const Node* nodes, const Probe& probe, float reach,
                             const LeafVisitor& visitor) {
    if (probe.travels) {
        Flood<Lanes, TravelTest<Lanes>>(nodes, 0, probe, reach, visitor);
    } else {
        Flood<Lanes, NearnessTest<Lanes>>(nodes, 0, probe, reach, visitor);
    }
}

}  // namespace fishmmo::detail
