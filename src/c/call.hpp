// What every function of the C interface does: check pointers, stop exceptions, and fill arrays.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <span>
#include <type_traits>

#include <fishmmo/core/status.hpp>

// These are the library's only visible symbols.
#ifdef __GNUC__
#pragma GCC visibility push(default)
#endif
#include <fishmmo/c/aim.h>
#include <fishmmo/c/claims.h>
#include <fishmmo/c/debug.h>
#include <fishmmo/c/guard.h>
#include <fishmmo/c/projectile.h>
#include <fishmmo/c/select.h>
#include <fishmmo/c/swing.h>
#ifdef __GNUC__
#pragma GCC visibility pop
#endif

namespace fishmmo::c {

/// Ends a call whose arguments are a programmer's mistake. What a running game meets is returned.
struct Refusal {
    fishmmo_status status;
};

inline void Require(bool condition, fishmmo_status otherwise) {
    if (!condition) throw Refusal{otherwise};
}

inline void Require(Status status) {
    Require(bool{status}, static_cast<fishmmo_status>(status.error));
}

/// Runs the body of a function, which returns a status or nothing.
template <class Body>
fishmmo_status Call(const Body& body) noexcept {
    try {
        if constexpr (std::is_void_v<decltype(body())>) {
            body();
            return FISHMMO_OK;
        } else {
            return body();
        }
    } catch (const Refusal& refusal) {
        return refusal.status;
    } catch (const std::exception&) {
        // The library throws only when a container cannot grow.
        return FISHMMO_ERROR_OUT_OF_MEMORY;
    }
}

template <class Value>
Value& Need(Value* pointer) {
    Require(pointer != nullptr, FISHMMO_ERROR_NULL_POINTER);
    return *pointer;
}

template <class Element>
std::span<Element> Array(Element* first, std::size_t count, std::size_t limit = SIZE_MAX) {
    Require(first != nullptr || count == 0, FISHMMO_ERROR_NULL_POINTER);
    Require(count <= limit, FISHMMO_ERROR_OVER_LIMIT);
    return {first, count};
}

/// The caller's array as one of a C++ type with the same bytes, for the compiled library to read.
template <class Twin, class Element>
std::span<const Twin> ArrayOf(const Element* first, std::size_t count) {
    static_assert(sizeof(Twin) == sizeof(Element));
    return Array(reinterpret_cast<const Twin*>(first), count);
}

/// A caller that left `reserved` unset, or that uses a newer version's field, is told so.
template <class Struct>
void CheckReserved(const Struct& given) {
    std::uint32_t bits = 0;
    for (const std::uint32_t word : given.reserved) bits |= word;
    Require(bits == 0, FISHMMO_ERROR_BAD_ARGUMENT);
}

/// For options that a call does not take, although their names suggest that it would.
template <class... Fields>
void CheckUnset(Fields... fields) {
    Require(((fields == Fields{}) && ...), FISHMMO_ERROR_BAD_ARGUMENT);
}

template <class Enum>
Enum EnumOf(std::int32_t value, Enum last) {
    Require(value >= 0 && value <= static_cast<std::int32_t>(last), FISHMMO_ERROR_BAD_ARGUMENT);
    return static_cast<Enum>(value);
}

/// Runs a body that returns the library's own status. `culprit` may be null.
template <class Body>
fishmmo_status Edit(std::int32_t* culprit, const Body& body) noexcept {
    Status status;
    const fishmmo_status refusal = Call([&] { status = body(); });
    if (culprit != nullptr) *culprit = static_cast<std::int32_t>(status.body);
    return refusal != FISHMMO_OK ? refusal : static_cast<fishmmo_status>(status.error);
}

/// Sets the caller's handle to what `make` returns, or to null if it fails.
template <class Handle, class Make>
fishmmo_status Create(Handle** handle, const Make& make) noexcept {
    return Call([&] {
        Need(handle) = nullptr;
        *handle = make();
    });
}

/// The caller's array for a list. Make it first, so that a null pointer stops the call early.
template <class Element>
class Output {
public:
    Output(Element* first, std::size_t capacity, std::size_t* count)
        : room_(Array(first, capacity)), count_(Need(count)) {
        count_ = 0;
    }

    void Add(const Element& element) {
        if (count_ < room_.size()) room_[count_] = element;
        ++count_;
    }

    /// Adds the whole list, each entry through `convert`.
    template <class List, class Convert>
    fishmmo_status Fill(const List& list, const Convert& convert) {
        count_ = list.size();
        const std::size_t written = std::min(list.size(), room_.size());
        for (std::size_t index = 0; index < written; ++index) room_[index] = convert(list[index]);
        return Result();
    }

    template <class List>
    fishmmo_status Fill(const List& list) {
        return Fill(list, [](auto number) { return static_cast<Element>(number); });
    }

    [[nodiscard]] fishmmo_status Result() const {
        return count_ <= room_.size() ? FISHMMO_OK : FISHMMO_ERROR_SHORT_BUFFER;
    }

private:
    std::span<Element> room_;
    std::size_t& count_;
};

}  // namespace fishmmo::c
