#include <cmath>
#include <cstdint>

#include <fishmmo/aim/aim_direction_compression.hpp>
#include <fishmmo/core/pose.hpp>

#include "support/catch.hpp"
#include "support/contacts.hpp"
#include "support/random.hpp"

namespace fishmmo::test::aim {

using namespace AimDirectionCompression;

TEST_CASE("A code holds yaw in its low half and pitch in its high half", "[aim]") {
    CHECK(Encode({0, 0, 1}) == 0x8000'0000U);
    CHECK(Encode({1, 0, 0}) == 0x8000'4000U);
    CHECK(Encode({-1, 0, 0}) == 0x8000'C000U);
    CHECK(Encode({0, 1, 1}) == 0xBFFF'0000U);
    CHECK(Encode({-1.0e-7F, 0, 1}) == 0x8000'0000U);
}

TEST_CASE("A pole has no yaw", "[aim]") {
    CHECK(Encode({1.0e-6F, 1, 0}) == 0xFFFF'0000U);
    CHECK(Encode({0, -1, -1.0e-6F}) == 0U);
    CHECK(Encode(Decode(0xFFFF'1234U)) == 0xFFFF'0000U);
    CHECK(Encode(Decode(0x0000'9999U)) == 0U);
}

TEST_CASE("An aim with no direction becomes the fallback, which the wire rounds", "[aim]") {
    for (const float bad : {0.0F, -0.0F, 1.0e-42F, 9.0e-7F, NotANumber, Infinity, -Infinity}) {
        CHECK(Encode({bad, 0, 0}) == Encode(FallbackDirection));
        CHECK(Bits(Quantize({0, bad, 0})) == Bits(QuantizedFallbackDirection));
        CHECK(ToRotation({bad, 0, 0}) == Pose{}.rotation);
    }
    CHECK(FallbackDirection == glm::vec3(0, 0, 1));
    CHECK(QuantizedFallbackDirection.y > 0);
}

TEST_CASE("An aim may have any length, even one whose square overflows", "[aim]") {
    const glm::vec3 direction{0.3F, -0.5F, 0.9F};
    for (const float scale : {0x1p-19F, 0x1p10F, 0x1p70F, 0x1p127F}) {
        CHECK(Encode(direction * scale) == Encode(direction));
        CHECK(IsNear(ToRotation(direction * scale) * FallbackDirection, glm::normalize(direction)));
    }
}

TEST_CASE("Quantising errs by under 3 mm at 50 m, and only once", "[aim]") {
    Random random(1);
    for (int round = 0; round < 5000; ++round) {
        const glm::vec3 raw = glm::normalize(random.Point(1));
        const glm::vec3 sent = Quantize(raw);
        REQUIRE(IsNear(sent * 50.0F, raw * 50.0F, 0.003F));
        REQUIRE(glm::length(sent) == Near(1, 1.0e-6));
        REQUIRE(Bits(Quantize(sent)) == Bits(sent));
    }
}

TEST_CASE("A rotation looks along the aim with +Y up, or +Z near a pole", "[aim]") {
    Random random(2);
    for (int round = 0; round < 2000; ++round) {
        const float flatten = round % 2 == 0 ? 1 : 0.02F;
        const glm::vec3 direction =
            glm::normalize(random.Point(1) * glm::vec3(flatten, 1, flatten));
        const glm::vec3 up =
            std::abs(direction.y) > 0.9995F ? glm::vec3(0, 0, 1) : glm::vec3(0, 1, 0);
        const glm::quat rotation = ToRotation(direction);
        REQUIRE(IsNear(rotation * glm::vec3(0, 0, 1), direction));
        REQUIRE(IsNear(rotation * glm::vec3(1, 0, 0), glm::normalize(glm::cross(up, direction))));
    }
    for (const glm::vec3 axis : {glm::vec3(0, 1, 0), glm::vec3(0, -1, 0), glm::vec3(0, 0, -1)}) {
        CHECK(IsNear(ToRotation(axis) * glm::vec3(0, 0, 1), axis));
    }
}

}  // namespace fishmmo::test::aim
