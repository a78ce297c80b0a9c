#include <array>

#include <fishmmo/query/hit_claim_codec.hpp>
#include <fishmmo/query/muzzle.hpp>
#include <fishmmo/query/verify_claims.hpp>

#include "c/casts.hpp"

using namespace fishmmo;
using namespace fishmmo::c;

static_assert(FISHMMO_MAX_CLAIMS == Limits::MaxClaims);
static_assert(FISHMMO_CLAIMS_MAX_SIZE == HitClaimCodec::MaxSize);
static_assert(FISHMMO_CLAIM_BEYOND_CAP == static_cast<int>(ClaimVerdict::BeyondCap));

namespace {

/// A list on the stack, so that the codec allocates nothing.
template <class Element, std::size_t Capacity>
class StackList {
public:
    void clear() { size_ = 0; }
    void push_back(const Element& element) { elements_[size_++] = element; }
    [[nodiscard]] std::span<const Element> Span() const { return {elements_.data(), size_}; }

private:
    std::array<Element, Capacity> elements_;
    std::size_t size_ = 0;
};

HitClaim ClaimOf(const fishmmo_hit_claim& claim) {
    CheckReserved(claim);
    return {NetworkId{claim.body}, claim.epoch, claim.part,
            OptionalOf(claim.has_point, FromC(claim.point))};
}

fishmmo_hit_claim ClaimToC(const HitClaim& claim) {
    return {static_cast<int32_t>(claim.body),
            claim.epoch,
            claim.part,
            ToC(claim.point.value_or(glm::vec3(0.0F))),
            claim.point.has_value(),
            {}};
}

fishmmo_claim_result ResultToC(const ClaimResult& result) {
    return {result.hit ? ToC(*result.hit) : fishmmo_hit{},
            static_cast<fishmmo_claim_verdict>(result.verdict),
            result.shortfall,
            {}};
}

}  // namespace

fishmmo_status fishmmo_claims_encode(const fishmmo_hit_claim* claims, size_t claim_count,
                                     uint8_t* bytes, size_t capacity, size_t* count) {
    return Call([&]() -> fishmmo_status {
        Output output(bytes, capacity, count);
        if (claim_count > Limits::MaxClaims) return FISHMMO_ERROR_BAD_ENCODING;
        StackList<HitClaim, Limits::MaxClaims> given;
        for (const auto& claim : Array(claims, claim_count)) given.push_back(ClaimOf(claim));
        StackList<uint8_t, HitClaimCodec::MaxSize> encoded;
        if (!detail::WriteClaims(given.Span(), encoded)) return FISHMMO_ERROR_BAD_ENCODING;
        return output.Fill(encoded.Span());
    });
}

fishmmo_status fishmmo_claims_decode(const uint8_t* bytes, size_t byte_count,
                                     fishmmo_hit_claim* claims, size_t capacity, size_t* count) {
    return Call([&]() -> fishmmo_status {
        Output output(claims, capacity, count);
        StackList<HitClaim, Limits::MaxClaims> decoded;
        if (!detail::ReadClaims(Array(bytes, byte_count), decoded))
            return FISHMMO_ERROR_BAD_ENCODING;
        return output.Fill(decoded.Span(), ClaimToC);
    });
}

fishmmo_status fishmmo_default_claim_settings(fishmmo_claim_settings* settings) {
    return Call([&] {
        const ClaimTolerance usual;
        Need(settings) = {usual.distance, usual.ticks, usual.maxDistance, {}};
    });
}

fishmmo_status fishmmo_verify_claims(fishmmo_view* view, const fishmmo_cast* cast,
                                     const fishmmo_hit_claim* claims, size_t claim_count,
                                     const fishmmo_claim_settings* settings,
                                     fishmmo_claim_result* results, size_t capacity,
                                     size_t* count) {
    return Call([&] {
        Output output(results, capacity, count);
        CheckReserved(Need(settings));
        const ClaimTolerance tolerance{settings->distance, settings->ticks, settings->max_distance};
        Need(view).claims.clear();
        for (const auto& claim : Array(claims, claim_count)) view->claims.push_back(ClaimOf(claim));
        VisitCast(Need(cast), [&](const auto& one) {
            if constexpr (std::is_convertible_v<decltype(one), Cast>) {
                VerifyClaims(SeenIn(view), one, view->claims, tolerance, view->claimResults);
            } else {
                throw Refusal{FISHMMO_ERROR_BAD_ARGUMENT};
            }
        });
        return output.Fill(view->claimResults, ResultToC);
    });
}

fishmmo_status fishmmo_default_muzzle_settings(fishmmo_muzzle_settings* settings) {
    return Call([&] {
        const MuzzleOptions usual;
        Need(settings) = {ToC(usual.ignoreRoot), usual.tolerance, usual.blockers.bits, {}};
    });
}

fishmmo_status fishmmo_verify_muzzle(const fishmmo_view* view, const fishmmo_vec3* own,
                                     const fishmmo_vec3* claimed,
                                     const fishmmo_muzzle_settings* settings,
                                     fishmmo_muzzle_result* result) {
    return Call([&] {
        CheckReserved(Need(settings));
        const MuzzleResult judged = VerifyMuzzle(
            SeenIn(view), FromC(Need(own)), FromC(Need(claimed)),
            {settings->tolerance, {settings->blockers}, EntityOf(settings->ignore_root)});
        Need(result) = {static_cast<fishmmo_claim_verdict>(judged.verdict),
                        ToC(judged.muzzle),
                        judged.shortfall,
                        {}};
    });
}
