#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "area_loads.hpp"
#include "blasts.hpp"
#include "claim_loads.hpp"
#include "cliffs_history.hpp"
#include "cliffs_scene.hpp"
#include "cliffs_select.hpp"
#include "comparisons.hpp"
#include "hull_field.hpp"
#include "loads.hpp"
#include "partial_updates.hpp"
#include "profile.hpp"
#include "siege.hpp"
#include "swing_loads.hpp"
#include "terrain_loads.hpp"
#include "walls.hpp"

namespace {

namespace bench = fishmmo::bench;

// The loads that have no peer.
struct Section {
    std::string_view name;
    void (*measure)();
};
constexpr std::array Sections{
    Section{"siege", bench::MeasureSiege},       Section{"loads", bench::MeasureLoads},
    Section{"blasts", bench::MeasureBlasts},     Section{"walls", bench::MeasureWalls},
    Section{"hulls", bench::MeasureHullField},   Section{"history", bench::MeasureHistoryCliffs},
    Section{"scene", bench::MeasureSceneCliffs}, Section{"selectors", bench::MeasureSelectorCliffs},
    Section{"claims", bench::MeasureClaims},     Section{"partial", bench::MeasurePartialUpdates},
    Section{"areas", bench::MeasureAreas},       Section{"pellets", bench::MeasurePellets},
    Section{"swings", bench::MeasureSwings},     Section{"terrain", bench::MeasureHeightField},
};

void PrintUsage(std::FILE* out) {
    std::fputs(
        "usage: targeting_bench [options], or targeting_bench --profile QUERY\n"
        "  --only NAME   run one section\n"
        "  --scene NAME  run one of its scenes, such as siege-500 or town\n"
        "  --peers LIST  run only these alongside: physx,jolt,bullet,embree, or none\n"
        "  --json        print only the twenty cells, or those of --only bones, as a JSON list\n"
        "  --chart FILE  also draw the twenty cells, as SVG\n"
        "Sections with peers and scenes: cells, bones, meshes\n"
        "Other sections",
        out);
    for (const Section& section : Sections)
        std::fprintf(out, "%s %s", &section == Sections.data() ? ":" : ",", section.name.data());
    std::fprintf(out, "\nQueries to run alone, under a profiler: %s\n", bench::ProfileNames);
}

bench::Options ParseOptions(std::span<const std::string_view> arguments) {
    bench::Options options;
    for (auto next = arguments.begin(); next != arguments.end();) {
        const std::string flag(*next++);
        const auto value = [&] {
            if (next == arguments.end() || next->empty())
                throw std::invalid_argument(flag + " needs a value");
            return *next++;
        };
        if (flag == "--json") {
            options.json = true;
        } else if (flag == "--only") {
            options.only = value();
        } else if (flag == "--scene") {
            options.scene = value();
        } else if (flag == "--peers") {
            options.peers = value();
        } else if (flag == "--chart") {
            options.chart = value();
        } else {
            throw std::invalid_argument("there is no option '" + flag + "'");
        }
    }
    if (options.json && options.only.empty()) options.only = "cells";
    if (!options.scene.empty() && options.only.empty())
        throw std::invalid_argument("--scene needs --only");
    return options;
}

void RunSections(const bench::Options& options) {
    const std::string only(options.only);
    if (only.empty() || only == "cells" || only == "bones" || only == "meshes") {
        bench::RunComparisons(options);
    } else if (std::ranges::count(Sections, only, &Section::name) == 0) {
        throw std::invalid_argument("there is no section '" + only + "'");
    } else if (options.json || !options.scene.empty() || !options.peers.empty() ||
               !options.chart.empty()) {
        throw std::invalid_argument("--only " + only + " takes no other option");
    }
    for (const Section& section : Sections) {
        if (only.empty() || only == section.name) section.measure();
    }
}

}  // namespace

int main(int argc, char** argv) try {
    const std::vector<std::string_view> arguments(argv + 1, argv + argc);
    if (std::ranges::count(arguments, "--help") > 0) {
        PrintUsage(stdout);
        return 0;
    }
    if (std::ranges::count(arguments, "--profile") == 0) {
        RunSections(ParseOptions(arguments));
    } else if (arguments.size() == 2 && arguments[0] == "--profile") {
        bench::RunForProfiler(arguments[1]);
    } else {
        throw std::invalid_argument("--profile takes one query, and no other option");
    }
    return 0;
} catch (const std::invalid_argument& error) {
    std::fprintf(stderr, "targeting_bench: %s\n", error.what());
    PrintUsage(stderr);
    return 2;
} catch (const std::exception& error) {
    std::fprintf(stderr, "targeting_bench: %s\n", error.what());
    return 1;
}
