// A query is a few hundred nanoseconds of small functions, so calls between them are worth
// removing.
#pragma once

#if defined(__GNUC__) || defined(__clang__)
/// Keeps a rare path out of the flattened ones.
#define FISHMMO_OUT_OF_LINE __attribute__((noinline))
/// GCC drops a call to a function that only prefetches, unless it is inlined first.
#define FISHMMO_ALWAYS_INLINE __attribute__((always_inline)) inline
#else
#define FISHMMO_OUT_OF_LINE
#define FISHMMO_ALWAYS_INLINE inline
#endif

/// Inlines all that the function calls, as far as it can be seen. In a unity build that would be
/// most of the library, each time, and take GCC minutes. Without `hot`, GCC guesses that code
/// behind several tests is rare, and makes it small and slow.
#if (defined(__GNUC__) || defined(__clang__)) && !defined(FISHMMO_UNITY_BUILD)
#define FISHMMO_FLATTEN __attribute__((flatten, hot))
#else
#define FISHMMO_FLATTEN
#endif
