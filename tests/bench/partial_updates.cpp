// Each connection is sent every body: on each tick within 15 m of its player, on every 3rd within
// 40 m, and on every 6th beyond. A fifth of the bodies stand still, and are sent only until they
// have arrived. A tenth of the packets are lost each way, and the round trip is 200 ms.
#include "partial_updates.hpp"

#include <cstdio>
#include <deque>

#include "library_world.hpp"
#include "timing.hpp"

namespace fishmmo::bench {
namespace {

constexpr int Connections = 500;
constexpr int Latency = 3;  // Ticks, one way.
constexpr int WarmTicks = 80;
constexpr int TimedTicks = 140;
// A view's updates lie up to 12 ticks apart when none is lost.
constexpr std::array Spans{1, 12};
constexpr std::size_t ViewKinds =
    Spans.size() + 2;  // And the partial view, with and without a query.

struct Client {
    Client(const HitboxHistory& history, const HistorySettings& settings)
        : log(history), replica(settings) {}

    UpdateLog log;
    Replica replica;  // It is given only empty packets, for the sake of its receipts.
    std::deque<PartialView> inputs;
    PartialView claim;
    std::vector<NetworkId> lost;
};

class PartialServer {
public:
    PartialServer(const Scene& scene, int packetsPerTick)
        : workload_(scene, WarmTicks + TimedTicks),
          world_(workload_, settings_),
          plain_(workload_, {.window = std::chrono::milliseconds(1500), .maxViewSpan = 12}),
          packets_(static_cast<std::size_t>(packetsPerTick)) {
        clients_.reserve(Connections);
        for (int number = 0; number < Connections; ++number)
            clients_.emplace_back(world_.History(), settings_);
    }

    void Run() {
        for (int tick = 0; tick < workload_.Ticks(); ++tick) {
            if (tick == WarmTicks) totals_ = {};
            totals_.record += Record(world_, tick);
            totals_.plainRecord += Record(plain_, tick);
            for (int number = 0; number < Connections; ++number) Serve(number, tick);
            if (tick >= WarmTicks) TimeQueries(tick);
        }
        Print();
    }

private:
    static bool IsStill(int body) { return body % 5 == 4; }

    double Record(LibraryWorld& world, int tick) const {
        for (BodyState& body : world.Prepare(tick)) {
            const int number = static_cast<int>(body.identity.networkId);
            if (IsStill(number)) body.pose.position = workload_.Position(number, 0);
        }
        return Nanoseconds([&] {
            world.Record(tick);
            return world.History().Ticks().size();
        });
    }

    void FillPackets(int player, int tick) {
        for (std::vector<SentBody>& packet : packets_) packet.clear();
        const std::vector<NetworkId>& lost = clients_[static_cast<std::size_t>(player)].lost;
        auto nextLost = lost.begin();
        const int bodies = workload_.GetScene().characters;
        for (int body = 0; body < bodies; ++body) {
            const glm::vec3 offset =
                workload_.Position(body, tick) - workload_.Position(player, tick);
            const float squared = glm::dot(offset, offset);
            const int period = 1 + (squared > 15 * 15 ? 2 : 0) + (squared > 40 * 40 ? 3 : 0);
            const bool isLost = nextLost != lost.end() && *nextLost == NetworkId{body};
            if (isLost) ++nextLost;
            if (tick == 0 || (IsStill(body) ? isLost : (tick + body) % period == 0)) {
                packets_[static_cast<std::size_t>(body) * packets_.size() /
                         static_cast<std::size_t>(bodies)]
                    .push_back(
                        {NetworkId{body}, static_cast<std::uint16_t>((period - 1) * DelayPerTick)});
            }
        }
    }

    void Serve(int player, int tick) {
        Client& client = clients_[static_cast<std::size_t>(player)];
        FillPackets(player, tick);
        const auto numberOf = [&](int when, std::size_t index) {
            return static_cast<PacketNumber>(static_cast<std::size_t>(when) * packets_.size() +
                                             index);
        };
        totals_.sent += Nanoseconds([&] {
            for (std::size_t index = 0; index < packets_.size(); ++index)
                Require(client.log.Sent(numberOf(tick, index), static_cast<Tick>(tick),
                                        packets_[index]));
            return packets_.size();
        });
        for (const std::vector<SentBody>& packet : packets_)
            totals_.updates += static_cast<double>(packet.size());
        if (tick < Latency) return;

        for (std::size_t index = 0; index < packets_.size(); ++index) {
            if (!random_.OneIn(10))
                Require(client.replica.Receive(numberOf(tick - Latency, index),
                                               static_cast<Tick>(tick - Latency), {}));
        }
        client.inputs.push_back(client.replica.ViewAt(
            {static_cast<Tick>(tick - Latency - 2), static_cast<std::uint16_t>(random_.Next())}));
        if (client.inputs.size() <= Latency) return;
        if (!random_.OneIn(10)) client.claim = client.inputs.front();
        client.inputs.pop_front();
        totals_.claimBytes += static_cast<double>(PartialViewCodec::Encode(client.claim).size);
        totals_.confirm += Nanoseconds([&] {
            Require(client.log.Confirm(client.claim));
            client.log.Lost(client.lost);
            return client.lost.size();
        });
    }

    // One query a connection, so that every log is read cold. Each tick times one kind of query in
    // one kind of view, so that none finds the cache warmed by another.
    void TimeQueries(int tick) {
        const auto turn = static_cast<std::size_t>(tick);
        const Kind kind = Kinds[turn / ViewKinds % Kinds.size()];
        const std::vector<Query> queries = workload_.Queries(kind, tick);
        const std::size_t count = std::min(queries.size(), clients_.size());
        const auto viewOf = [&](std::size_t index) {
            return RewoundScene(world_.Level(), clients_[index].log, clients_[index].claim,
                                NetworkId{queries[index].caster});
        };
        const auto timeEach = [&](auto job) {
            return Nanoseconds([&] {
                       std::size_t found = 0;
                       for (std::size_t index = 0; index < count; ++index) found += job(index);
                       return found;
                   }) /
                   static_cast<double>(count);
        };
        const std::size_t view = turn % ViewKinds;
        if (view < Spans.size()) {
            const auto to = static_cast<Tick>(tick - 2 * Latency - 2);
            const RewindTarget target{to - static_cast<Tick>(Spans[view]), to, 0x8000};
            plainTimes_[view][IndexOf(kind)].Add(timeEach([&](std::size_t index) {
                return plain_.Run(kind, queries[index], target, hits_);
            }));
        } else if (view == Spans.size()) {
            partial_[IndexOf(kind)].Add(timeEach([&](std::size_t index) {
                return LibraryWorld::Run(kind, queries[index], viewOf(index), hits_);
            }));
        } else {
            views_.Add(timeEach([&](std::size_t index) {
                const bool isExact = viewOf(index).Result().outcome == RewindOutcome::Exact;
                totals_.clamped += isExact ? 0 : 1;
                ++totals_.views;
                return std::size_t{1};
            }));
        }
    }

    void Print() const {
        const double bodies = workload_.GetScene().characters;
        constexpr double Calls = Connections * TimedTicks;
        double bytes = 0;
        for (const Client& client : clients_)
            bytes += static_cast<double>(client.log.MemoryUsage()) / Connections;
        const double inWindow =
            totals_.updates / Calls * static_cast<double>(world_.History().Ticks().size());
        std::printf(
            "\nPartial updates: %.0f bodies, %d connections, %.0f updates in %zu packets a tick\n",
            bodies, Connections, totals_.updates / Calls, packets_.size());
        std::printf("  Sent                 %8.1f ns an update\n", totals_.sent / totals_.updates);
        std::printf("  Confirm and Lost     %8.0f ns a connection a tick\n",
                    totals_.confirm / Calls);
        std::printf(
            "  Record               %8.0f ns a body, against %.0f without partial updates\n",
            totals_.record / TimedTicks / bodies, totals_.plainRecord / TimedTicks / bodies);
        std::printf("  A view and Result    %8.0f ns; %.2f%% clamped\n", views_.Median(),
                    100 * totals_.clamped / totals_.views);
        std::printf(
            "  A connection         %8.0f bytes; 8 a stored update and 128 a body would be %.0f\n",
            bytes, 8 * inWindow + 128 * bodies);
        std::printf("  An encoded view      %8.1f bytes\n", totals_.claimBytes / Calls);
        for (const Kind kind : Kinds) {
            const double time = partial_[IndexOf(kind)].Median();
            std::printf("  %-20s %8.0f ns; over a plain view", KindNames[IndexOf(kind)], time);
            for (std::size_t span = 0; span < Spans.size(); ++span)
                std::printf(" across %d: %.2f", Spans[span],
                            time / plainTimes_[span][IndexOf(kind)].Median());
            std::printf("\n");
        }
    }

    struct Totals {
        double record = 0;
        double plainRecord = 0;
        double sent = 0;
        double updates = 0;
        double confirm = 0;
        double claimBytes = 0;
        double views = 0;
        double clamped = 0;
    };

    HistorySettings settings_{.partialUpdates = PartialUpdateSettings{}};
    Workload workload_;
    LibraryWorld world_;
    LibraryWorld plain_;
    std::vector<Client> clients_;
    std::vector<std::vector<SentBody>> packets_;
    std::vector<Hit> hits_;
    test::Random random_{1};
    Totals totals_;
    Samples views_;
    std::array<Samples, Kinds.size()> partial_;
    std::array<std::array<Samples, Kinds.size()>, Spans.size()> plainTimes_;
};

}  // namespace

void MeasurePartialUpdates() {
    PartialServer({"field-500", 500, 250, 111.8F}, 4).Run();
    PartialServer({"field-5000", 5000, 2500, 353.6F}, 8).Run();
}

}  // namespace fishmmo::bench
