// Reads the server's snapshots, loses two, aims at a player that it draws, and writes its cast.
#include <optional>

#include "game.hpp"

namespace game {
namespace {

// [shoot]
std::optional<CastMessage> ShootAt(World& world, NetworkId enemy) {
    const Tick newest = world.history.Ticks().back();
    const std::optional<BodyState> self = world.history.Find(newest, Shooter);
    // Draw two and a quarter ticks behind, between whichever snapshots arrived.
    const RewindTarget view = world.history.TargetAt({newest - 2, 16384});
    const std::optional<Target> drawn = RewoundScene(world.level, world.history, view).Find(enemy);
    if (!self || !drawn) return std::nullopt;

    const glm::vec3 chest = ToWorld(drawn->pose, {0, 1.1F, 0});
    const std::uint32_t aim = AimDirectionCompression::Encode(chest - World::MuzzleOf(*self));
    Print(world.Fire(*self, view, aim));  // The prediction.
    return CastMessage{newest, ViewCodec::Encode(view), aim};
}
// [/shoot]

}  // namespace
}  // namespace game

int main(int argc, char** argv) {
    if (argc != 3) {
        std::fputs("usage: minimal_client SNAPSHOTS CASTS\n", stderr);
        return 2;
    }
    std::ifstream snapshots(argv[1], std::ios::binary);
    std::ofstream casts(argv[2], std::ios::binary);
    game::World world(5000);
    for (game::Snapshot snapshot{}; Receive(snapshots, snapshot);) {
        if (snapshot.tick == 14 || snapshot.tick == 15) continue;
        world.Record(snapshot);
        if (snapshot.tick != 17) continue;
        if (const auto cast = game::ShootAt(world, fishmmo::NetworkId{2})) Send(casts, *cast);
    }
    return casts.flush() ? 0 : 1;
}
