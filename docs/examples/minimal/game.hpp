// What the server and the client share: messages, level, hitboxes and the rule of a shot. Files of
// raw structs stand in for the network.
#pragma once

#include <array>
#include <cstdint>
#include <cstdio>
#include <fstream>
#include <vector>

#include <fishmmo/targeting.hpp>

namespace game {

using namespace fishmmo;

inline constexpr std::uint32_t TickRate = 30;
inline constexpr NetworkId Shooter{1};

struct Snapshot {
    struct Player {
        NetworkId id;
        std::uint32_t respawns;
        Pose pose;
    };
    Tick tick;
    std::array<Player, 3> players;
};

// [cast]
struct CastMessage {
    Tick tick;                                       // The tick of the shooter's own state.
    std::array<std::uint8_t, ViewCodec::Size> view;  // The two snapshots it drew, and the blend.
    std::uint32_t aim;                               // Never the hits: the server finds those.
};
// [/cast]

inline bool Check(const Status& status) {
    if (!status) std::fprintf(stderr, "%s\n", status.Message().c_str());
    return static_cast<bool>(status);
}

/// One peer's world. Its entity system is an array, whose handles start where it likes.
class World {
public:
    explicit World(std::uint64_t firstHandle) : firstHandle_(firstHandle) {
        // [level]
        Check(level.Add({.identity = {.nameKey = TargetOrdering::StableNameKey("Back wall")},
                         .shape = Box{{20, 3, 0.5F}},
                         .pose = {{0, 3, 20}}}));
        // [/level]
    }

    // [record]
    void Record(const Snapshot& snapshot) {
        bodies_.clear();
        for (const Snapshot::Player& player : snapshot.players) {
            const Entity handle{firstHandle_ + bodies_.size()};
            bodies_.push_back(
                {.identity = {.object = handle, .character = handle, .networkId = player.id},
                 .rig = &humanoid_,
                 .pose = player.pose,
                 .epoch = player.respawns});
        }
        Check(history.Record(snapshot.tick, bodies_));
    }
    // [/record]

    // [fire]
    static glm::vec3 MuzzleOf(const BodyState& caster) {
        return ToWorld(caster.pose, {0, 1.4F, 0});
    }

    const std::vector<Hit>& Fire(const BodyState& caster, const RewindTarget& view,
                                 std::uint32_t aim) {
        const RewoundScene seen(level, history, view, caster);
        LagCompensatedQuery::RaycastNearest(
            seen, MuzzleOf(caster), AimDirectionCompression::Decode(aim), 120,
            {.maxHits = 2, .charactersOnly = true, .blockers = LayerMask::All()}, hits_);
        return hits_;
    }
    // [/fire]

    ReferenceScene level;
    HitboxHistory history{{.tickRate = TickRate}};

private:
    // [rig]
    Rig humanoid_{
        {.shape = Capsule{{0, -0.45F, 0}, {0, 0.45F, 0}, 0.3F}, .offset = {{0, 0.75F, 0}}},
        {.shape = Sphere{0.15F}, .offset = {{0, 1.65F, 0}}}};
    // [/rig]
    std::uint64_t firstHandle_;
    std::vector<BodyState> bodies_;
    std::vector<Hit> hits_;
};

inline void Print(const std::vector<Hit>& hits) {
    for (const Hit& hit : hits) {
        std::printf("player %d, hitbox %u, at %.9g m\n", static_cast<int>(hit.identity.networkId),
                    hit.identity.part, double{hit.distance});
    }
}

template <class Message>
void Send(std::ofstream& file, const Message& message) {
    file.write(reinterpret_cast<const char*>(&message), sizeof message);
}

template <class Message>
bool Receive(std::ifstream& file, Message& message) {
    return static_cast<bool>(file.read(reinterpret_cast<char*>(&message), sizeof message));
}

}  // namespace game
