#include "cells.hpp"

#include <cstdio>

#include "bullet_world.hpp"
#include "timing.hpp"

namespace fishmmo::bench {
namespace {

constexpr std::array<std::array<double, Kinds.size()>, Scenes.size()> Parity{{
    {0.173, 0.221, 0.309, 0.184, 0.138},
    {0.162, 0.191, 0.317, 0.216, 0.166},
    {0.112, 0.111, 0.175, 0.208, 0.160},
    {0.101, 0.142, 0.404, 0.156, 0.119},
}};
// No query repeats within a round, so the branch predictor cannot learn the answers.
constexpr int QueriesPerRound = 20'000;
constexpr int CheckedQueries = 250;

using KindSamples = std::array<Samples, Kinds.size()>;

bool HaveSameBodies(const Answer& a, const Answer& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const auto& x, const auto& y) { return x.second == y.second; });
}

bool Check(const Workload& workload, SceneResult& result) {
    LibraryWorld library(workload);
    BulletWorld bullet(workload);
    std::vector<Hit> hits;
    Answer answer;
    Samples agreement;
    for (int tick = 0, checked = 0; checked < CheckedQueries; ++tick) {
        library.Advance(tick);
        bullet.Advance(tick);
        if (tick < HistoryTicks) continue;
        const int count = std::min(workload.GetScene().characters / 4, CheckedQueries / 5);
        checked += count;
        for (const Kind kind : Kinds) {
            std::vector<Query> queries = workload.Queries(kind, tick);
            queries.resize(static_cast<std::size_t>(count));
            for (const Query& query : queries) {
                library.Run(kind, query, ViewOf(query, tick), hits);
                if (AnswerOf(hits) != BruteForce(workload, kind, query, tick, true)) return false;
                bullet.Run(kind, query, answer);
                agreement.Add(
                    HaveSameBodies(answer, BruteForce(workload, kind, query, tick, false)) ? 1 : 0);
            }
        }
    }
    result.bulletAgreement = agreement.Mean();
    return true;
}

// Plays every tick. `advance(tick)` moves the world, and `run(kind, query, tick)` is timed.
template <class Advance, class Run>
void PlayRound(const Workload& workload, KindSamples& rounds, Advance advance, Run run) {
    KindSamples ticks;
    for (int tick = 0; tick < workload.Ticks(); ++tick) {
        advance(tick);
        if (tick < HistoryTicks) continue;
        for (const Kind kind : Kinds) {
            const std::vector<Query> queries = workload.Queries(kind, tick);
            const double time = Nanoseconds([&] {
                std::size_t hits = 0;
                for (const Query& query : queries) hits += run(kind, query, tick);
                return hits;
            });
            ticks[IndexOf(kind)].Add(time / static_cast<double>(queries.size()));
        }
    }
    for (const Kind kind : Kinds) rounds[IndexOf(kind)].Add(ticks[IndexOf(kind)].Mean());
}

double TimeMovedBack(const Workload& workload, BulletWorld& bullet) {
    const int tick = workload.Ticks() - 1;
    std::vector<Query> queries = workload.Queries(Kind::Hitscan, tick);
    queries.resize(5);
    Answer answer;
    Samples times;
    for (const Query& query : queries) {
        times.Add(
            Nanoseconds([&] { return bullet.RunMovedBack(Kind::Hitscan, query, tick, answer); }));
    }
    return times.Mean();
}

void Time(const Workload& workload, SceneResult& result) {
    const double characters = workload.GetScene().characters;
    KindSamples ours;
    KindSamples theirs;
    Samples record;
    Samples worstRecord;
    Samples movedBack;
    std::vector<Hit> hits;
    Answer answer;
    for (int round = 0; round < Rounds; ++round) {
        LibraryWorld library(workload);
        Samples records;
        const auto advance = [&](int tick) {
            library.Prepare(tick);
            const double time = Nanoseconds([&] {
                library.Record(tick);
                return library.History().Ticks().size();
            });
            if (tick >= HistoryTicks) records.Add(time / characters);
        };
        PlayRound(workload, ours, advance, [&](Kind kind, const Query& query, int tick) {
            return library.Run(kind, query, ViewOf(query, tick), hits);
        });
        record.Add(records.Mean());
        worstRecord.Add(records.Quantile(1));
        result.bytesPerCharacter =
            static_cast<double>(library.History().MemoryUsage()) / characters;

        BulletWorld bullet(workload);
        PlayRound(
            workload, theirs, [&](int tick) { bullet.Advance(tick); },
            [&](Kind kind, const Query& query, int /*tick*/) {
                return bullet.Run(kind, query, answer);
            });
        movedBack.Add(TimeMovedBack(workload, bullet));
    }
    for (std::size_t kind = 0; kind < Kinds.size(); ++kind) {
        result.cells[kind].nanoseconds = ours[kind].Median();
        result.cells[kind].bulletNanoseconds = theirs[kind].Median();
    }
    result.recordNanoseconds = record.Median();
    result.worstRecordNanoseconds = worstRecord.Median();
    result.movedBackNanoseconds = movedBack.Median();
}

}  // namespace

std::optional<std::vector<SceneResult>> MeasureCells() {
    std::vector<SceneResult> results;
    for (std::size_t index = 0; index < Scenes.size(); ++index) {
        const Scene& scene = Scenes[index];
        const Workload workload(scene, HistoryTicks + QueriesPerRound / (scene.characters / 4));
        SceneResult result{.scene = scene};
        for (std::size_t kind = 0; kind < Kinds.size(); ++kind)
            result.cells[kind].parity = Parity[index][kind];
        std::fprintf(stderr, "%s: checking against brute force\n", scene.name);
        if (!Check(workload, result)) return std::nullopt;
        std::fprintf(stderr, "%s: timing\n", scene.name);
        Time(workload, result);
        results.push_back(result);
    }
    return results;
}

}  // namespace fishmmo::bench
