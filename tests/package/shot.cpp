#include "shot.hpp"

#include <optional>
#include <vector>

#include <fishmmo/targeting.hpp>

int ResolveShot(bool rewind) {
    using namespace fishmmo;

    const Rig rig({Hitbox{.shape = Sphere{0.4F}}});
    BodyState runner{.identity = {.character = Entity{1}, .networkId = NetworkId{7}}, .rig = &rig};
    HitboxHistory history;
    for (Tick tick = 0; tick < 4; ++tick) {
        runner.pose.position = {2.0F * static_cast<float>(tick) - 1.0F, 0.0F, 10.0F};
        if (!history.Record(tick, {&runner, 1})) return -1;
    }

    const ReferenceScene level;
    const RewoundScene seen(level, history, RewindTarget{0, 1, 32768});
    const glm::vec3 aim = AimDirectionCompression::Quantize({0.0F, 0.0F, 1.0F});
    std::vector<Hit> hits;
    LagCompensatedQuery::RaycastNearest(rewind ? seen : seen.At(std::nullopt), glm::vec3(0.0F), aim,
                                        100.0F, {}, hits);
    return hits.empty() ? -1 : static_cast<int>(hits.front().identity.networkId);
}
