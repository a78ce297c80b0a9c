#include <algorithm>
#include <string>
#include <vector>

#include "recipes.hpp"

using namespace fishmmo;

bool recipes::ExplainMiss() {
    const ReferenceScene level;
    HitboxHistory history;
    const Rig rig({{.shape = Sphere{0.4F}}});
    const BodyState target{Character(7), &rig, {{0.52F, 0, 10}}};
    if (!history.Record(1, {&target, 1})) return false;
    const RewoundScene seen(level, history, RewindTarget{1, 1});
    const glm::vec3 muzzle(0);
    std::vector<Hit> hits;
    std::vector<DebugLine> lines;

    // [recipe]
    const Cast shot = HitscanCast{.origin = muzzle, .direction = Ahead, .length = 100};
    RunCast(seen, shot, hits);

    const Explanation why = Explain(seen, shot, {.networkId = NetworkId{7}});
    const std::string forTheLog = why.Message();  // "body 7 was missed by 0.120 m"

    // Hand each line to the game's debug renderer, coloured by its kind.
    const LineCallback draw = [&lines](const DebugLine& line) { lines.push_back(line); };
    DrawView(seen, draw);
    DrawCast(shot, hits, draw);
    // [/recipe]

    const auto drew = [&lines](LineKind kind) {
        return std::any_of(lines.begin(), lines.end(),
                           [kind](const DebugLine& line) { return line.kind == kind; });
    };
    return hits.empty() && forTheLog == "body 7 was missed by 0.120 m" &&
           drew(LineKind::Character) && drew(LineKind::Shot);
}
