#include <optional>
#include <string>
#include <vector>

#include "recipes.hpp"

using namespace fishmmo;

namespace recipes {

struct GameObject {
    std::string name;
    Entity parent{};
    Pose pose{};
    NetworkId id = NetworkId::None;
    bool isPlayer = false;
};

// [directory]
struct GameObjects final : IObjectDirectory {
    std::vector<GameObject> objects;  // A handle is an index.

    [[nodiscard]] std::optional<ObjectInfo> Find(Entity handle) const override {
        if (handle.Value() >= objects.size()) return std::nullopt;
        const GameObject& object = objects[handle.Value()];
        return ObjectInfo{.parent = object.parent,
                          .name = object.name,
                          .pose = object.pose,
                          .networkId = object.id,
                          .isCharacter = object.isPlayer};
    }
    void ForEachChild(Entity parent, const Visitor& visit) const override {
        for (std::size_t index = 0; index < objects.size(); ++index) {
            if (parent && objects[index].parent == parent) visit(Entity{index});
        }
    }
    void ForEachObject(const Visitor& visit) const override {
        for (std::size_t index = 0; index < objects.size(); ++index) visit(Entity{index});
    }
};
// [/directory]

bool Hierarchy() {
    GameObjects game;
    game.objects = {{.name = "Knight", .id = NetworkId{7}, .isPlayer = true},
                    {.name = "Helmet", .parent = Entity{0}}};
    const std::optional<Target> helmet = TargetOrdering::ResolveTarget(game, Entity{1});
    return helmet && helmet->identity.character == Entity{0} &&
           helmet->identity.networkId == NetworkId{7};
}

}  // namespace recipes
