// Each platform's libm rounds differently. These are accurate to a few double ulps, and the same
// everywhere.
#pragma once

namespace fishmmo::detail {

inline constexpr double Pi = 0x1.921fb54442d18p+1;

struct SineCosine {
    double sine;
    double cosine;
};

/// For an angle within a few turns of zero.
SineCosine SineAndCosine(double radians);

/// As `std::atan2`, for finite arguments.
double Arctangent(double y, double x);

/// Halves go to the even neighbour. For magnitudes under 2^51.
inline double RoundToEven(double value) {
    constexpr double NoFractionBits = 0x1.8p52;
    return (value + NoFractionBits) - NoFractionBits;
}

}  // namespace fishmmo::detail
