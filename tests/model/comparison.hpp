#pragma once

#include <algorithm>
#include <iomanip>
#include <sstream>
#include <stdexcept>
#include <string>
#include <vector>

#include "model/brute_force.hpp"

namespace fishmmo::test::model {

/// Throws if the library and the model disagree.
inline void Expect(bool holds, const char* claim) {
    if (!holds) throw std::runtime_error(std::string("not true: ") + claim);
}

/// Equal in all that peers can compare: every bit but the handles.
inline bool IsSameHit(const Hit& a, const Hit& b) {
    const auto facts = [](const Hit& hit) {
        return std::tuple(hit.identity.networkId, hit.identity.nameKey, hit.identity.part,
                          hit.flags, hit.priority,
                          std::bit_cast<std::array<std::uint32_t, 20>>(NumbersOf(hit)));
    };
    return facts(a) == facts(b);
}

/// Throws the question and the first hit at which two answers to it differ, if they do.
inline void ExpectSameHits(const Question& question, const std::vector<Hit>& got,
                           const std::vector<Hit>& expected, const char* claim) {
    const auto [ours, theirs] =
        std::mismatch(got.begin(), got.end(), expected.begin(), expected.end(), IsSameHit);
    if (ours == got.end() && theirs == expected.end()) return;
    const QueryOptions& options = question.options;
    std::ostringstream text;
    text << std::setprecision(9) << claim << "\nkind " << static_cast<int>(question.kind)
         << ", shape " << question.shape.index() << ", size " << question.size << ", cap "
         << options.maxHits << ", blockers " << options.blockers.bits << ", by priority "
         << options.byPriority << ", from and toward";
    for (const glm::vec3& value : {question.from, question.toward})
        text << ' ' << value.x << ' ' << value.y << ' ' << value.z;
    const auto describe = [&](const char* label, const std::vector<Hit>& hits, auto place) {
        text << '\n' << label << ' ' << hits.size() << " hits";
        if (place == hits.end()) return;
        text << "; number " << place - hits.begin() << " is body "
             << static_cast<int>(place->identity.networkId) << " part " << place->identity.part
             << ":";
        for (const float number : NumbersOf(*place)) text << ' ' << number;
    };
    describe("got", got, ours);
    describe("expected", expected, theirs);
    Expect(false, text.str().c_str());
}

}  // namespace fishmmo::test::model
