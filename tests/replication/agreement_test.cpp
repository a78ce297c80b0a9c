// Server, client and the naive model must show the same bodies and give the same hits, to the bit.
#include <map>
#include <string>
#include <vector>

#include "model/comparison.hpp"
#include "replication/connection.hpp"
#include "support/world.hpp"

namespace fishmmo::test::replication {
namespace {

// Each body's pose and flags, and a ray, a blast, a sweep and a swing near some of them.
std::vector<Hit> AnswersOf(const RewoundScene& view, const std::vector<Snapshot>& drawn,
                           std::uint64_t seed, const SweepOptions& sweep = {}) {
    Random random(seed);
    std::vector<Target> bodies;
    view.Bodies(bodies);
    std::vector<Hit> all;
    all.reserve(bodies.size());
    for (const Target& body : bodies) all.push_back({{body}});
    const auto add = [&all](const std::vector<Hit>& hits) {
        all.insert(all.end(), hits.begin(), hits.end());
    };
    for (int round = 0; round < 2 && !drawn.empty(); ++round) {
        const glm::vec3 spot =
            drawn[random.Index(drawn.size())].state.pose.position + random.Point(1);
        const glm::vec3 from = spot + random.Point(8) * glm::vec3(1, 0.2F, 1);
        add(Shoot(view, from, spot - from, {.maxHits = random.Below(3)}));
        add(Blast(view, spot, random.Between(0.1F, 4),
                  {.maxHits = random.Below(4), .charactersOnly = random.OneIn(2)}));
        add(Sweep(view, Sphere{0.3F}, from, spot, sweep));
        std::vector<Hit> swung;
        RunCast(view, SwingCast{Sphere{0.3F, {0, 0, 1}}, {from}, {spot, random.Rotation()}, sweep},
                swung);
        add(swung);
    }
    return all;
}

bool AreSameAnswers(const std::vector<Hit>& a, const std::vector<Hit>& b) {
    return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                      [](const Hit& first, const Hit& second) {
                          return model::IsSameHit(first, second) && first.epoch == second.epoch;
                      });
}

// Plays a connection, and compares each view that the server calls exact.
struct Referee {
    explicit Referee(const Plan& plan, std::uint64_t seed) : link(plan, seed) {}

    void Play(int ticks) {
        for (; ticks > 0; --ticks) {
            Draw(link.Step());
            for (const Connection::Input& input : link.Arrivals()) Resolve(input);
        }
    }

    void Draw(const Connection::Input& input) {
        HitboxHistory screen;
        std::vector<BodyState> states;
        states.reserve(input.drawn.size());
        for (const Snapshot& body : input.drawn) states.push_back(body.Whole());
        Require(screen.Record(0, states));
        const RewoundScene client(level, link.replica, input.view);
        Answers& answers = expected[input.tick];
        answers.still =
            AnswersOf(RewoundScene(level, screen, std::nullopt), input.drawn, input.tick);
        answers.moving = AnswersOf(client, input.drawn, input.tick, MovingFor(input));
        answers.atStart = AnswersOf(client.At(MovingFor(input).targetsMoveFrom), {}, 0);
        if (!AreSameAnswers(AnswersOf(client, input.drawn, input.tick), answers.still))
            ++clientErrors;
        hits += answers.still.size() - input.drawn.size();
    }

    void Resolve(const Connection::Input& input) {
        const GuardedPartialView claim =
            guard.Check(input.view, input.tick, link.log, link.RoundTrip());
        const RewoundScene server(level, link.log, claim.view);
        ++casts;
        lastReason = server.Result().reason;
        if (claim.reason == GuardReason::BadReceipt) ++refusedReceipts;
        if (claim.outcome != RewindOutcome::Exact || lastReason != RewindReason::None) {
            ++clamped;
            return;
        }
        const Answers& answers = expected.at(input.tick);
        if (!AreSameAnswers(AnswersOf(server, input.drawn, input.tick), answers.still))
            ++serverErrors;
        const RewoundScene start = server.At(MovingFor(input).targetsMoveFrom);
        if (start.Result().outcome == RewindOutcome::Exact &&
            !(AreSameAnswers(AnswersOf(start, {}, 0), answers.atStart) &&
              AreSameAnswers(AnswersOf(server, input.drawn, input.tick, MovingFor(input)),
                             answers.moving)))
            ++movingErrors;
        // By now the client has later packets, which must not change that view.
        const RewoundScene client(level, link.replica, input.view);
        if (client.Result().outcome == RewindOutcome::Exact &&
            !AreSameAnswers(AnswersOf(client, input.drawn, input.tick), answers.still))
            ++clientErrors;
    }

    static SweepOptions MovingFor(const Connection::Input& input) {
        return {.targetsMoveFrom =
                    ToRewindTarget({input.view.moment.tick - 1, input.view.moment.fractionBefore})};
    }

    void CheckAgreement() const {
        CHECK(clientErrors == 0);
        CHECK(serverErrors == 0);
        CHECK(movingErrors == 0);
        CHECK(refusedReceipts == 0);
    }

    struct Answers {
        std::vector<Hit> still;
        std::vector<Hit> moving;
        std::vector<Hit> atStart;
    };

    Connection link;
    ReferenceScene level;
    ViewGuard guard;
    std::map<Tick, Answers> expected;
    RewindReason lastReason = RewindReason::None;
    std::size_t hits = 0;
    int casts = 0;
    int clamped = 0;
    int clientErrors = 0;
    int serverErrors = 0;
    int movingErrors = 0;
    int refusedReceipts = 0;
};

Plan EverythingAtOnce() {
    return {.rates = true,
            .delays = true,
            .bodiesPerTick = 12,
            .interest = 18,
            .packetsPerTick = 4,
            .behind = 1,
            .settings = {.extrapolationTicks = 4}};
}

std::map<std::string, Plan> NamedPlans() {
    return {{"rates with one delay", {.rates = true}},
            {"a delay for each rate", {.rates = true, .delays = true}},
            {"a quarter of the bodies by priority", {.bodiesPerTick = 8}},
            {"culled by interest", {.interest = 14}},
            {"four packets a tick", {.packetsPerTick = 4}},
            {"extrapolating on a dry buffer", {.behind = 0, .settings = {.extrapolationTicks = 4}}},
            {"nothing lost is sent again", {.rates = true, .interest = 16, .resends = false}},
            {"all at once", EverythingAtOnce()}};
}

void CheckPlans(std::uint64_t firstSeed, std::uint64_t seeds, int ticks) {
    for (const auto& [name, plan] : NamedPlans()) {
        int casts = 0;
        int clamped = 0;
        for (std::uint64_t seed = firstSeed; seed < firstSeed + seeds; ++seed) {
            CAPTURE(name, seed);
            Referee referee(plan, seed);
            referee.Play(ticks);
            referee.CheckAgreement();
            CHECK(referee.hits > static_cast<std::size_t>(ticks));
            casts += referee.casts;
            clamped += referee.clamped;
        }
        CAPTURE(name, casts, clamped);
        CHECK(clamped * 100 < casts);
    }
}

// Any settings over any link, with outages of either way and of the server. Whatever is still
// called exact must be.
void CheckRoughLinks(std::uint64_t firstSeed, std::uint64_t seeds) {
    int exact = 0;
    for (std::uint64_t seed = firstSeed; seed < firstSeed + seeds; ++seed) {
        Random random(seed);
        const auto upTo = [&random](int most) {
            return static_cast<std::uint32_t>(random.Below(most + 1));
        };
        Referee referee(
            {12,
             random.OneIn(2),
             random.OneIn(2),
             random.Below(6),
             random.Between(10, 30),
             1 + random.Below(6),
             !random.OneIn(4),
             random.Below(40),
             random.Below(5),
             random.Below(3) * random.Below(6),
             random.Below(3),
             {9 + upTo(9), 1 + upTo(20), upTo(1) * upTo(8), 32 + upTo(200), 2 + upTo(10)}},
            seed);
        referee.guard = ViewGuard({.jitter = std::chrono::milliseconds(400), .lossTicks = 100});
        for (int phase = 0; phase < 6; ++phase) {
            referee.link.isServerSilent = random.OneIn(8);
            referee.link.isUplinkDown = random.OneIn(5);
            referee.link.isDownlinkDown = random.OneIn(5);
            referee.Play(5 + random.Below(80));
        }
        CAPTURE(seed);
        referee.CheckAgreement();
        exact += referee.casts - referee.clamped;
    }
    CHECK(exact > static_cast<int>(seeds) * 30);
}

}  // namespace

TEST_CASE("Both peers agree with a naive client, however bodies are sent",
          "[replication][properties]") {
    CheckPlans(1, 1, 220);
}

TEST_CASE("Over a rough link, each view is exact or says that it is not",
          "[replication][properties]") {
    CheckRoughLinks(1, 8);
}

TEST_CASE("Partial updates agree over many long games", "[.soak][.replication-soak]") {
    CheckPlans(100, 4, 1000);
    CheckRoughLinks(100, 150);
}

TEST_CASE("A silent client is clamped until its bodies are confirmed afresh", "[replication]") {
    Plan plan = EverythingAtOnce();
    plan.bodies = 16;
    Referee referee(plan, 5);
    referee.Play(70);
    referee.link.isUplinkDown = true;
    referee.Play(90);
    referee.link.isUplinkDown = false;
    referee.Play(10);
    CHECK(referee.lastReason == RewindReason::Unconfirmed);
    referee.Play(100);
    const int clamped = referee.clamped;
    referee.Play(30);
    CHECK(referee.clamped == clamped);
    referee.CheckAgreement();
}

TEST_CASE("Without receipts, the peers agree while nothing is lost or late", "[replication]") {
    Referee referee({.bodies = 16,
                     .rates = true,
                     .lossPercent = 0,
                     .jitter = 0,
                     .behind = 12,
                     .settings = {.maxBlendTicks = 6, .receiptPackets = 0}},
                    3);
    referee.link.plan.latency = 0;
    referee.guard = ViewGuard({.interpolationTicks = 12});
    referee.Play(150);
    referee.CheckAgreement();
    CHECK(referee.casts - referee.clamped > 130);
}

}  // namespace fishmmo::test::replication
