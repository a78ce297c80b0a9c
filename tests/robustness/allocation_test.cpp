// This source counts the heap use of the whole test program, thread by thread.
#include <cstddef>
#include <cstdint>
#include <cstdlib>
#include <cstring>
#include <new>
#include <vector>

#include "robustness/skirmish.hpp"

#if defined(__clang__)
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define FISHMMO_SANITIZER_OWNS_HEAP
#include <sanitizer/allocator_interface.h>
#endif
#endif

namespace fishmmo::test::allocation {
namespace {

struct HeapUse {
    std::size_t allocations = 0;
    std::size_t bytes = 0;  // Allocated less freed.
};

thread_local HeapUse heap;

#ifdef FISHMMO_SANITIZER_OWNS_HEAP

// Replacing `new` would blind the sanitizer, so it is asked to report instead.
const int Hooked = __sanitizer_install_malloc_and_free_hooks(
    [](const volatile void* /*block*/, std::size_t size) {
        heap = {heap.allocations + 1, heap.bytes + size};
    },
    [](const volatile void* block) {
        if (__sanitizer_get_ownership(block) != 0)
            heap.bytes -= __sanitizer_get_allocated_size(block);
    });

#else

// Stands just before each block.
struct Header {
    void* start;
    std::size_t size;
};

void* Allocate(std::size_t size, std::size_t alignment) {
    auto* start = static_cast<std::byte*>(std::malloc(sizeof(Header) + alignment + size));
    if (start == nullptr) std::abort();
    std::byte* block = start + sizeof(Header);
    block += (alignment - reinterpret_cast<std::uintptr_t>(block) % alignment) % alignment;
    const Header header{start, size};
    std::memcpy(block - sizeof(Header), &header, sizeof(Header));
    heap = {heap.allocations + 1, heap.bytes + size};
    return block;
}

// Inlined, GCC would take the header for a read outside the block.
[[gnu::noinline]] void Release(void* block) {
    if (block == nullptr) return;
    Header header{};
    std::memcpy(&header, static_cast<std::byte*>(block) - sizeof(Header), sizeof(Header));
    heap.bytes -= header.size;
    std::free(header.start);
}

#endif

template <class Work>
HeapUse Measure(Work work) {
    const HeapUse before = heap;
    work();
    return {heap.allocations - before.allocations, heap.bytes - before.bytes};
}

}  // namespace

TEST_CASE("The counter sees the library's allocations", "[robustness][allocation]") {
    const Rig rig = BallRig(1);
    const std::vector<BodyState> bodies{{Character(1), &rig}};
    HitboxHistory history;
    Status status;
    const HeapUse use = Measure([&] { status = history.Record(1, bodies); });
    REQUIRE(status);
    CHECK(use.allocations > 0);
    CHECK(use.bytes == history.MemoryUsage());
}

TEST_CASE("Once the window has filled, Record allocates nothing", "[robustness][allocation]") {
    Skirmish world(GENERATE(4, 60, 300));
    for (int step = 0; step < 18; ++step) REQUIRE(world.Step());
    bool accepted = true;
    const HeapUse use = Measure([&] {
        for (int step = 0; step < 100; ++step) accepted = world.Step() && accepted;
    });
    CHECK(accepted);
    CHECK(use.allocations == 0);
}

TEST_CASE("No warm query, selector, projectile or explanation allocates",
          "[robustness][allocation]") {
    Skirmish world(60);
    for (int step = 0; step < 20; ++step) REQUIRE(world.Step());
    const Selectors selectors = EverySelector();
    Reader reader;
    const auto read = [&] {
        for (std::uint64_t seed = 0; seed < 12; ++seed) reader.Read(world, selectors, seed);
    };
    CHECK(Measure(read).allocations > 0);
    CHECK(Measure(read).allocations == 0);
    CHECK(reader.found > 5000);
}

TEST_CASE("Memory stays flat over 100,000 ticks of spawning and despawning",
          "[robustness][allocation]") {
    Skirmish world(10);
    bool accepted = true;
    const auto play = [&](int ticks) {
        return Measure([&] {
            for (; ticks > 0; --ticks) accepted = world.Respawn() && world.Step() && accepted;
        });
    };
    play(2000);
    const HeapUse use = play(100'000);
    CHECK(accepted);
    CHECK(use.allocations == 0);
    CHECK(use.bytes == 0);
}

}  // namespace fishmmo::test::allocation

#ifndef FISHMMO_SANITIZER_OWNS_HEAP

// The array and nothrow forms call these.
void* operator new(std::size_t size) {
    return fishmmo::test::allocation::Allocate(size, __STDCPP_DEFAULT_NEW_ALIGNMENT__);
}
void* operator new(std::size_t size, std::align_val_t alignment) {
    return fishmmo::test::allocation::Allocate(size, static_cast<std::size_t>(alignment));
}
void operator delete(void* block) noexcept { fishmmo::test::allocation::Release(block); }
void operator delete(void* block, std::size_t /*size*/) noexcept { operator delete(block); }
void operator delete(void* block, std::align_val_t /*alignment*/) noexcept {
    operator delete(block);
}
void operator delete(void* block, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    operator delete(block);
}

#endif
