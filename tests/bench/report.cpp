#include "report.hpp"

#include <cstdio>

#include "timing.hpp"

namespace fishmmo::bench {
namespace {

double Growth(const SceneResult& smaller, const SceneResult& larger) {
    Samples ratios;
    for (std::size_t kind = 0; kind < Kinds.size(); ++kind) {
        ratios.Add(larger.cells[kind].nanoseconds / smaller.cells[kind].nanoseconds);
    }
    return ratios.GeometricMean();
}

}  // namespace

void PrintTables(const std::vector<SceneResult>& results) {
    std::printf("Nanoseconds a query: ours rewound, Bullet's with no rewind. Medians of %d.\n",
                Rounds);
    std::printf(
        "Parity is the share of Bullet's time that the faster of PhysX and Jolt takes.\n\n");
    std::printf("%-12s %-8s %7s %7s %7s %7s %10s\n", "scene", "kind", "ours", "Bullet", "share",
                "parity", "of parity");
    Samples shares;
    for (const SceneResult& result : results) {
        for (std::size_t kind = 0; kind < Kinds.size(); ++kind) {
            const Cell& cell = result.cells[kind];
            shares.Add(cell.ShareOfParity());
            std::printf("%-12s %-8s %7.0f %7.0f %7.3f %7.3f %10.2f\n", result.scene.name,
                        KindNames[kind], cell.nanoseconds, cell.bulletNanoseconds,
                        cell.nanoseconds / cell.bulletNanoseconds, cell.parity,
                        cell.ShareOfParity());
        }
    }
    std::printf("\nOf parity: geometric mean %.2f, worst %.2f\n", shares.GeometricMean(),
                shares.Quantile(1));
    std::printf("Ten times the characters: %.2f times the cost from 100, %.2f from 1,000\n\n",
                Growth(results[0], results[1]), Growth(results[1], results[2]));

    std::printf("%-12s %-34s %s\n", "", "Record, for each character", "Bullet");
    std::printf("%-12s %9s %13s %7s %20s %12s\n", "scene", "mean ns", "worst tick ns", "bytes",
                "move-and-restore us", "right lists");
    for (const SceneResult& result : results) {
        std::printf("%-12s %9.0f %13.0f %7.0f %20.0f %11.1f%%\n", result.scene.name,
                    result.recordNanoseconds, result.worstRecordNanoseconds,
                    result.bytesPerCharacter, result.movedBackNanoseconds / 1000,
                    100 * result.bulletAgreement);
    }
}

void PrintJson(const std::vector<SceneResult>& results) {
    const char* separator = "[";
    for (const SceneResult& result : results) {
        for (std::size_t kind = 0; kind < Kinds.size(); ++kind) {
            std::printf(
                "%s\n  {\"scene\": \"%s\", \"kind\": \"%s\", \"ns\": %.1f, \"bullet_ns\": %.1f}",
                separator, result.scene.name, KindNames[kind], result.cells[kind].nanoseconds,
                result.cells[kind].bulletNanoseconds);
            separator = ",";
        }
    }
    std::printf("\n]\n");
}

void WriteChart(const std::vector<SceneResult>& results, std::ostream& out) {
    constexpr int Left = 170;
    constexpr int ParityWidth = 440;
    constexpr int Bottom = 500;
    const auto text = [&out](int x, int y, const char* anchor, const char* words) {
        out << "<text x='" << x << "' y='" << y << "' text-anchor='" << anchor << "'>" << words
            << "</text>\n";
    };
    out << "<svg xmlns='http://www.w3.org/2000/svg' viewBox='0 0 720 545' font-family='sans-serif' "
           "font-size='13' fill='#222'>\n<rect width='720' height='545' fill='#fff'/>\n";
    text(360, 24, "middle",
         "Time of a rewound query, as a share of the best engine's time with no rewind (lower is "
         "better)");
    for (const int half : {1, 2}) {
        out << "<path d='M" << Left + half * ParityWidth / 2 << " 40V" << Bottom
            << "' stroke='#888'" << (half == 1 ? " stroke-dasharray='4'" : "") << "/>\n";
    }
    text(Left, Bottom + 16, "middle", "0");
    text(Left + ParityWidth / 2, Bottom + 16, "middle", "0.5");
    text(Left + ParityWidth, Bottom + 16, "middle", "1: the faster of PhysX and Jolt");
    text(Left + ParityWidth, Bottom + 32, "middle", "(derived through Bullet)");
    int top = 48;
    for (const SceneResult& result : results) {
        text(12, top + 13, "start", result.scene.name);
        for (std::size_t kind = 0; kind < Kinds.size(); ++kind, top += 20) {
            const double share = result.cells[kind].ShareOfParity();
            const auto width = static_cast<int>(share * ParityWidth);
            std::array<char, 16> label{};
            std::snprintf(label.data(), label.size(), "%.2f", share);
            text(Left - 8, top + 13, "end", KindNames[kind]);
            out << "<rect x='" << Left << "' y='" << top << "' width='" << width
                << "' height='16' fill='#2a6fb0'/>\n";
            out << "<g fill='#fff'>";
            text(Left + 6, top + 13, "start", label.data());
            out << "</g>\n";
        }
        top += 14;
    }
    out << "</svg>\n";
}

}  // namespace fishmmo::bench
