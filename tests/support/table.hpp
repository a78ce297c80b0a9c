// Reads the tables of expected values.
#pragma once

#include <cstdlib>
#include <fstream>
#include <sstream>
#include <string>
#include <vector>

#include "support/catch.hpp"

namespace fishmmo::test {

/// One line of a table, and its cells.
struct Row {
    std::string text;
    std::vector<std::string> cells;
};

/// The rows after the header of a file in the folder that `FISHMMO_VECTORS` names.
inline std::vector<Row> ReadTable(const std::string& name, std::size_t columns) {
    const char* folder = std::getenv("FISHMMO_VECTORS");  // NOLINT(concurrency-mt-unsafe)
    const bool given = folder != nullptr && *folder != '\0';
    const std::string path = std::string(given ? folder : FISHMMO_TEST_DATA) + "/" + name;
    std::ifstream file(path, std::ios::binary);
    std::string line;
    if (!std::getline(file, line)) FAIL("cannot read " << path);

    std::vector<Row> rows;
    while (std::getline(file, line)) {
        if (line.ends_with('\r')) line.pop_back();
        if (line.empty()) continue;
        Row& row = rows.emplace_back(Row{line, {}});
        std::istringstream cells(line + '\t');
        for (std::string cell; std::getline(cells, cell, '\t');) row.cells.push_back(cell);
        if (row.cells.size() != columns) FAIL(path << " has a malformed row: " << line);
    }
    return rows;
}

/// The numbers in a cell, which spaces separate. Unlike a stream, this reads `nan` and `inf`.
inline std::vector<float> FloatsOf(const std::string& cell) {
    std::vector<float> numbers;
    std::istringstream words(cell);
    for (std::string word; words >> word;) {
        char* end = nullptr;
        numbers.push_back(std::strtof(word.c_str(), &end));
        if (*end != '\0') FAIL("not a number: " << word);
    }
    return numbers;
}

}  // namespace fishmmo::test
