// An adapter for the engine in toy_engine.hpp, and the conformance kit run against it.
#include <cstddef>
#include <cstdio>
#include <memory>
#include <span>
#include <vector>

#include <fishmmo/testing/conformance.hpp>

#include "toy_engine.hpp"

using namespace fishmmo;

struct Game {
    toy::Engine engine;
    std::vector<Collider> colliders;  // By the engine's index.
};

class ToyScene final : public IPhysicsScene {
public:
    explicit ToyScene(std::shared_ptr<const Game> game) : game_(std::move(game)) {}

    // [queries]
    void Overlap(const OverlapQuery& query, IContactSink& sink) const override {
        const auto ask = [&](std::span<toy::Result> buffer) {
            return game_->engine.Overlap(query.shape, query.pose, buffer);
        };
        for (const toy::Result& result : AskAll(ask)) Report(result, 0, query.filter, sink);
    }

    void Raycast(const RayQuery& ray, IContactSink& sink) const override {
        ShapeCast({Shape{}, {ray.origin}, ray.direction, ray.length, ray.filter}, sink);
    }

    void ShapeCast(const ShapeCastQuery& query, IContactSink& sink) const override {
        Overlap({query.shape, query.pose, query.filter}, sink);  // What it starts inside, at 0.
        const auto ask = [&](std::span<toy::Result> buffer) {
            return game_->engine.Sweep(query.shape, query.pose, query.direction * query.length,
                                       buffer);
        };
        for (const toy::Result& result : AskAll(ask)) {
            Report(result, result.fraction * query.length, query.filter, sink);
        }
    }
    // [/queries]

private:
    // [buffer]
    template <class Ask>
    static std::vector<toy::Result> AskAll(Ask ask) {
        std::vector<toy::Result> buffer(32);
        std::size_t count = 0;
        while ((count = ask(buffer)) == buffer.size()) buffer.resize(2 * count);
        buffer.resize(count);
        return buffer;
    }
    // [/buffer]

    // [report]
    void Report(const toy::Result& result, float distance, const SceneFilter& filter,
                IContactSink& sink) const {
        const Collider& collider = game_->colliders[result.index];
        if (!filter.Admits(collider.layer, collider.isTrigger)) return;
        Contact contact;
        contact.identity = collider.identity;
        contact.pose = collider.pose;
        contact.origin = ToWorld(collider.pose, collider.offset.position);
        contact.distance = distance;
        contact.point = result.point;
        contact.normal = result.normal;
        sink.Report(contact);
    }
    // [/report]

    std::shared_ptr<const Game> game_;
};

// [kit]
std::shared_ptr<const IPhysicsScene> Build(std::span<const Collider> colliders) {
    const auto game = std::make_shared<Game>();
    for (const Collider& collider : colliders) {
        if (!game->engine.Add(collider)) return nullptr;
        game->colliders.push_back(collider);
    }
    return std::make_shared<ToyScene>(game);
}

int main() {
    const ConformanceReport report = CheckConformance(Build, {.tolerance = 1.0e-3F});
    std::fputs(report.Text().c_str(), stdout);
    return report ? 0 : 1;
}
// [/kit]
