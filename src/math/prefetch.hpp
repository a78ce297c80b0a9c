// Starts to load memory that will soon be read, so that several cache misses overlap.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <vector>

#include "math/inlining.hpp"

namespace fishmmo::detail {

/// Takes a number, since the address may lie outside its array.
FISHMMO_ALWAYS_INLINE void Prefetch([[maybe_unused]] std::uintptr_t address) {
#if defined(__GNUC__) || defined(__clang__)
    __builtin_prefetch(std::bit_cast<const void*>(address));
#endif
}

FISHMMO_ALWAYS_INLINE void Prefetch(const void* object) {
    Prefetch(std::bit_cast<std::uintptr_t>(object));
}

/// Here and below, the index may be out of range.
template <class Element>
std::uintptr_t AddressOf(const Element* elements, std::size_t index) {
    return std::bit_cast<std::uintptr_t>(elements) + index * sizeof(Element);
}

template <class Element>
FISHMMO_ALWAYS_INLINE void Prefetch(const std::vector<Element>& elements, std::size_t index) {
    Prefetch(AddressOf(elements.data(), index));
}

/// Asks for so many bytes.
FISHMMO_ALWAYS_INLINE void PrefetchAll(const void* first, std::size_t bytes) {
    constexpr std::size_t CacheLine = 64;
    const auto start = std::bit_cast<std::uintptr_t>(first);
    for (std::uintptr_t line = start - start % CacheLine; line < start + bytes; line += CacheLine)
        Prefetch(line);
}

}  // namespace fishmmo::detail
