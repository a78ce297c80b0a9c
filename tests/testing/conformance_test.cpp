#include <algorithm>
#include <functional>
#include <limits>
#include <memory>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include <fishmmo/testing/conformance.hpp>

#include "support/catch.hpp"

namespace fishmmo::test::conformance_kit {

using Contacts = std::vector<Contact>;
using Names = std::set<std::string>;

void Deliver(const Contacts& contacts, IContactSink& sink) {
    for (const Contact& contact : contacts) sink.Report(contact);
}

/// The steps of an adapter, each of which a test may spoil. An overlap's length is 0.
struct Faults {
    std::function<void(Collider&)> build = [](Collider&) {};
    std::function<void(ShapeCastQuery&)> ask = [](ShapeCastQuery&) {};
    std::function<void(const ShapeCastQuery&, Contacts&)> answer = [](auto&, auto&) {};
    std::function<void(const ShapeCastQuery&, const Contacts&, IContactSink&)> deliver =
        [](auto&, auto& contacts, auto& sink) { Deliver(contacts, sink); };
};

class FaultyScene final : public IPhysicsScene {
public:
    FaultyScene(std::span<const Collider> colliders, Faults faults) : faults_(std::move(faults)) {
        for (Collider collider : colliders) {
            faults_.build(collider);
            REQUIRE(scene_.Add(collider));
        }
    }

    void Overlap(const OverlapQuery& query, IContactSink& sink) const override {
        Search({.shape = query.shape, .pose = query.pose, .filter = query.filter}, sink);
    }
    void Raycast(const RayQuery& query, IContactSink& sink) const override {
        Search({{}, {query.origin}, query.direction, query.length, query.filter}, sink);
    }
    void ShapeCast(const ShapeCastQuery& query, IContactSink& sink) const override {
        Search(query, sink);
    }

private:
    void Search(ShapeCastQuery query, IContactSink& sink) const {
        struct Recorder final : IContactSink {
            float Report(const Contact& contact) override {
                contacts.push_back(contact);
                return UnlimitedReach;
            }
            Contacts contacts;
        } recorder;
        faults_.ask(query);
        if (query.length == 0) {
            scene_.Overlap({query.shape, query.pose, query.filter}, recorder);
        } else {
            scene_.ShapeCast(query, recorder);
        }
        faults_.answer(query, recorder.contacts);
        faults_.deliver(query, recorder.contacts, sink);
    }

    Faults faults_;
    ReferenceScene scene_;
};

ConformanceReport ReportOn(const Faults& faults, const ConformanceOptions& options = {}) {
    const auto build = [&](std::span<const Collider> colliders) {
        return std::make_unique<FaultyScene>(colliders, faults);
    };
    return CheckConformance(build, options);
}

Names FailedChecks(const ConformanceReport& report) {
    Names names;
    for (const ConformanceCheck& check : report.checks) {
        if (check.failures > 0) names.insert(check.name);
    }
    CHECK(static_cast<bool>(report) == names.empty());
    return names;
}

void Expect(const Names& failing, const Faults& faults) {
    const ConformanceReport report = ReportOn(faults);
    INFO(report.Text());
    CHECK(FailedChecks(report) == failing);
}

Faults SpoilEach(const std::function<void(Contact&)>& spoil) {
    return {.answer = [spoil](const ShapeCastQuery&, Contacts& contacts) {
        std::for_each(contacts.begin(), contacts.end(), spoil);
    }};
}

TEST_CASE("ReferenceScene passes the kit", "[conformance]") {
    const auto build = [](std::span<const Collider> colliders) {
        auto scene = std::make_unique<ReferenceScene>();
        for (const Collider& collider : colliders) REQUIRE(scene->Add(collider));
        return scene;
    };
    const ConformanceReport report = CheckConformance(build, {2.0e-5F, 1.0e-5F});
    INFO(report.Text());
    CHECK(report);
    CHECK(report.checks.size() == 11);
    for (const ConformanceCheck& check : report.checks) CHECK(check.queries > 0);
}

TEST_CASE("The kit allows any order, repeats, no flags, and a strict clip", "[conformance]") {
    Expect({}, {.deliver = [](const ShapeCastQuery& query, Contacts contacts, IContactSink& sink) {
               float reach = UnlimitedReach;
               std::reverse(contacts.begin(), contacts.end());
               for (Contact& contact : contacts) {
                   contact.flags = 0;
                   if (contact.distance >= reach) continue;
                   Contact farSide = contact;
                   farSide.distance += 0.5F;
                   if (query.length > 0) sink.Report(farSide);
                   reach = sink.Report(contact);
               }
           }});
}

TEST_CASE("The kit catches a wrong filter", "[conformance]") {
    Expect({"masks"}, {.ask = [](auto& query) { query.filter.mask = LayerMask::All(); }});
    Expect({"masks"}, {.ask = [](auto& query) { query.filter.mask.bits &= 0x7FFF'FFFFU; }});
    Expect({"triggers"}, {.ask = [](auto& query) { query.filter.triggers = Triggers::Hit; }});
    Expect({"triggers"}, {.ask = [](auto& query) { query.filter.triggers = Triggers::Skip; }});
}

TEST_CASE("The kit catches a cast that misses its start or passes its end", "[conformance]") {
    Expect({"inside"}, {.answer = [](const ShapeCastQuery& query, Contacts& contacts) {
               std::erase_if(contacts,
                             [&](auto& at) { return query.length > 0 && at.distance == 0; });
           }});
    const Faults tooLong{.ask = [](auto& query) { query.length *= 1.02F; }};
    CHECK(FailedChecks(ReportOn(tooLong)).contains("length"));
}

TEST_CASE("The kit catches a scene that prunes too much", "[conformance]") {
    // It takes a finite reach to mean that only something nearer than the last contact matters.
    Expect({"ties"}, {.deliver = [](auto& query, const Contacts& contacts, IContactSink& sink) {
               float limit = UnlimitedReach;
               for (const Contact& contact : contacts) {
                   if (contact.distance >= limit) continue;
                   const float reach = sink.Report(contact);
                   if (query.length > 0 && reach < UnlimitedReach)
                       limit = reach / 1.0001F - 1.0e-4F;
               }
           }});
    // It prunes an overlap by the collider, and not by its origin.
    Expect({"overlap reach"}, {.deliver = [](auto& query, const Contacts& contacts, auto& sink) {
               float reach = UnlimitedReach;
               for (const Contact& contact : contacts) {
                   if (query.length > 0 || Distance(query.pose.position, contact.point) <= reach) {
                       reach = sink.Report(contact);
                   }
               }
           }});
    Expect({"crowds"}, {.answer = [](auto&, Contacts& contacts) {
               contacts.resize(std::min<std::size_t>(contacts.size(), 256));
           }});
}

TEST_CASE("The kit catches wrong labels", "[conformance]") {
    Expect({"labels"}, SpoilEach([](Contact& contact) { contact.identity.character = {}; }));
    Expect({"labels"}, SpoilEach([](Contact& contact) { contact.origin = contact.pose.position; }));
    Expect({"labels"}, SpoilEach([](Contact& contact) { contact.pose = {contact.pose.position}; }));
}

TEST_CASE("The kit catches wrong geometry, to its tolerance", "[conformance]") {
    const Faults early = SpoilEach([](Contact& contact) {
        if (contact.distance > 0.1F) contact.distance -= 0.003F;
    });
    Expect({"accuracy"}, early);
    const ConformanceReport lenient = ReportOn(early, {.tolerance = 0.005F});
    CHECK(lenient);
    CHECK(lenient.distanceError == Near(0.003, 1.0e-4));

    Expect({"accuracy"}, SpoilEach([](Contact& contact) { contact.normal = -contact.normal; }));
    Expect({"accuracy"}, SpoilEach([](Contact& contact) { contact.point = contact.origin; }));
    Expect({"accuracy"}, SpoilEach([](Contact& contact) {
               contact.point.x = std::numeric_limits<float>::quiet_NaN();
           }));
}

TEST_CASE("The kit catches a mesh that is missing, or has cracks", "[conformance]") {
    const Faults noMeshes{.build = [](Collider& collider) {
        if (std::exchange(collider.mesh, nullptr) != nullptr) collider.pose.position.y = 1.0e5F;
    }};
    Expect({"meshes", "seams"}, noMeshes);
    CHECK(ReportOn(noMeshes, {.meshes = false}));

    // Each triangle draws back from its edges by far less than the tolerance.
    std::vector<std::unique_ptr<TriangleMesh>> kept;
    Expect({"seams"}, {.build = [&](Collider& collider) {
               if (collider.mesh == nullptr) return;
               std::vector<glm::vec3> corners;
               std::vector<std::uint32_t> indices;
               for (const std::uint32_t index : collider.mesh->Indices()) {
                   indices.push_back(static_cast<std::uint32_t>(corners.size()));
                   corners.push_back(collider.mesh->Vertices()[index]);
               }
               for (std::size_t first = 0; first < corners.size(); first += 3) {
                   const std::span triangle(&corners[first], 3);
                   const glm::vec3 middle = (triangle[0] + triangle[1] + triangle[2]) / 3.0F;
                   for (glm::vec3& corner : triangle) corner += (middle - corner) * 1.0e-5F;
               }
               collider.mesh =
                   kept.emplace_back(std::make_unique<TriangleMesh>(corners, indices)).get();
           }});
}

TEST_CASE("A report names the check, the query and the collider", "[conformance]") {
    const std::string text =
        ReportOn({.ask = [](auto& query) { query.filter.triggers = Triggers::Hit; }}).Text();
    INFO(text);
    CHECK(text.starts_with("ok    masks ("));
    CHECK(text.find("FAIL  triggers (") != std::string::npos);
    CHECK(text.find("ray of 10 m along (0, 0, 1) from (0, 0, 0), skipping triggers: the trigger "
                    "sphere at (0, 0, 2) on layer 0 was reported") != std::string::npos);
}

TEST_CASE("The kit fails when it cannot run", "[conformance]") {
    CHECK_FALSE(ConformanceReport{});
    CHECK(FailedChecks(CheckConformance(nullptr)) == Names{"set-up"});
    CHECK(FailedChecks(CheckConformance([](auto) { return nullptr; })) == Names{"set-up"});
    for (const float bad : {-1.0F, 2.0F, std::numeric_limits<float>::quiet_NaN()}) {
        CHECK(FailedChecks(ReportOn({}, {.tolerance = bad})) == Names{"set-up"});
        CHECK(FailedChecks(ReportOn({}, {.normalTolerance = bad})) == Names{"set-up"});
    }
}

}  // namespace fishmmo::test::conformance_kit
