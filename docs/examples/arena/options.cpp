#include "options.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "csv.hpp"
#include "numbers.hpp"

namespace arena {
namespace {

constexpr std::array<std::string_view, 8> FlagsWithValue{
    "--trace", "--tick-rate", "--rtt", "--jitter", "--loss", "--window", "--seed", "--svg"};

double InRange(const std::string& flag, std::string_view text, double low, double high) {
    const std::optional<double> value = ParseNumber(text);
    if (value && *value >= low && *value <= high) return *value == 0 ? 0 : *value;  // Never -0.
    throw UsageError(flag + " takes a number from " + Brief(low) + " to " + Brief(high) + ", not " +
                     Quoted(text));
}

void SetValue(Options& options, const std::string& flag, std::string_view value) {
    MatchSettings& match = options.match;
    if (flag == "--trace") options.tracePath = value;
    if (flag == "--svg") options.svgPath = value;
    if (flag == "--tick-rate") match.tickRate = InRange(flag, value, 1, Limits::MaxTickRate);
    if (flag == "--rtt") options.roundTrips.assign(1, InRange(flag, value, 0, 10'000));
    if (flag == "--jitter") match.jitter = InRange(flag, value, 0, 10'000);
    if (flag == "--loss") match.lossPercent = InRange(flag, value, 0, 100);
    if (flag == "--window") match.window = InRange(flag, value, 0, 600'000);
    if (flag == "--seed") {
        const std::optional<std::uint64_t> seed = ParseInteger<std::uint64_t>(value);
        if (!seed) {
            throw UsageError("--seed takes a whole number from 0 to 2^64 - 1, not " +
                             Quoted(value));
        }
        match.seed = *seed;
    }
}

// Takes one flag, and its value if it has one, off the front. Returns the flag.
std::string TakeFlag(std::span<const std::string_view>& arguments, Options& options) {
    const std::string_view argument = arguments.front();
    arguments = arguments.subspan(1);
    std::string flag(argument.substr(0, argument.find('=')));
    if (argument == "--json") {
        options.json = true;
        return flag;
    }
    if (std::find(FlagsWithValue.begin(), FlagsWithValue.end(), flag) == FlagsWithValue.end()) {
        throw UsageError("unknown argument " + Quoted(argument));
    }
    std::string_view value;
    if (flag.size() < argument.size()) {
        value = argument.substr(flag.size() + 1);
    } else if (!arguments.empty() && !arguments.front().starts_with("--")) {
        value = arguments.front();
        arguments = arguments.subspan(1);
    }
    if (value.empty()) throw UsageError(flag + " needs a value");
    SetValue(options, flag, value);
    return flag;
}

}  // namespace

Options ParseOptions(std::span<const std::string_view> arguments) {
    Options options;
    options.help = std::any_of(arguments.begin(), arguments.end(), [](std::string_view argument) {
        return argument == "--help" || argument == "-h";
    });
    if (options.help) return options;

    std::set<std::string> given;
    while (!arguments.empty()) given.insert(TakeFlag(arguments, options));
    if (given.contains("--trace") && !given.contains("--tick-rate")) {
        throw UsageError("--trace needs --tick-rate, since a trace does not say how fast it is");
    }
    if (!HitboxHistory(ServerHistory(options.match)).Validity()) {
        throw UsageError("--window " + Brief(options.match.window) + " is over " +
                         std::to_string(Limits::MaxWindowTicks) + " ticks at this --tick-rate");
    }
    return options;
}

std::string_view Usage() {
    return R"(Usage: arena [options]

Plays a server and four clients over a simulated network, and counts how often the
server's hits are the very ones that a client predicted.

  --trace FILE     play a recording (CSV: tick,id,x,y,z[,yaw]), not a generated crowd
  --tick-rate HZ   ticks a second; needed with --trace, otherwise 30
  --rtt MS         round trip; by default one run each at 25, 50, 100, 200 and 300
  --jitter MS      each packet is up to this much early or late (20)
  --loss PERCENT   of the packets in each direction (5)
  --window MS      how far the server can rewind (500)
  --seed N         for the crowd, the network and the players (1)
  --json           print one JSON object in place of the tables
  --svg FILE       draw one disputed shot
  --help           print this
)";
}

}  // namespace arena
