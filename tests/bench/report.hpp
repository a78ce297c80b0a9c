#pragma once

#include <ostream>
#include <vector>

#include "cells.hpp"

namespace fishmmo::bench {

void PrintTables(const std::vector<SceneResult>& results);
void PrintJson(const std::vector<SceneResult>& results);
/// A bar for each cell's share of parity, as SVG.
void WriteChart(const std::vector<SceneResult>& results, std::ostream& out);

}  // namespace fishmmo::bench
