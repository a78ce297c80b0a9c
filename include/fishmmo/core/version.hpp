#pragma once

/// The library's version. CMake reads it from here and offers it as `fishmmo_targeting_VERSION`.
#define FISHMMO_TARGETING_VERSION_MAJOR 1
#define FISHMMO_TARGETING_VERSION_MINOR 0
#define FISHMMO_TARGETING_VERSION_PATCH 0
