#include <fishmmo/core/fingerprint.hpp>

#include "c/convert.hpp"
#include "core/error_text.hpp"

using namespace fishmmo;
using namespace fishmmo::c;

static_assert(FISHMMO_ERROR_TWO_SHAPES == static_cast<int>(Error::TwoShapes));
static_assert(FISHMMO_NO_NETWORK_ID == static_cast<int>(NetworkId::None));

const char* fishmmo_status_message(fishmmo_status status) {
    switch (status) {
        case FISHMMO_ERROR_DECLINED: return "this peer may not run that selector";
        case FISHMMO_ERROR_NOT_FOUND: return "there is no such body or tick";
        case FISHMMO_ERROR_BAD_ENCODING:
            return "the bytes are no message, or the value has no wire form";
        case FISHMMO_ERROR_SHORT_BUFFER: return "the array is too short for the whole answer";
        case FISHMMO_ERROR_OUT_OF_MEMORY: return "there is not enough memory";
        case FISHMMO_ERROR_BAD_ARGUMENT:
            return "the call does not take that kind or that option, a value lacks its flag or its "
                   "kind, bones lie outside their array, or a reserved field is not zero";
        case FISHMMO_ERROR_NULL_POINTER: return "a pointer that is needed is null";
        default:
            return detail::ErrorText(static_cast<Error>(
                std::min<std::uint32_t>(static_cast<std::uint32_t>(status), UINT8_MAX)));
    }
}

fishmmo_status fishmmo_fingerprint(uint64_t* fingerprint) {
    return Call([&] { Need(fingerprint) = NumericsFingerprint(); });
}

fishmmo_status fishmmo_pose_to_world(const fishmmo_pose* pose, const fishmmo_vec3* local,
                                     fishmmo_vec3* world) {
    return Call([&] { Need(world) = ToC(ToWorld(FromC(Need(pose)), FromC(Need(local)))); });
}

fishmmo_status fishmmo_pose_to_local(const fishmmo_pose* pose, const fishmmo_vec3* world,
                                     fishmmo_vec3* local) {
    return Call([&] { Need(local) = ToC(ToLocal(FromC(Need(pose)), FromC(Need(world)))); });
}

fishmmo_status fishmmo_pose_forward(const fishmmo_pose* pose, fishmmo_vec3* forward) {
    return Call([&] { Need(forward) = ToC(Forward(FromC(Need(pose)))); });
}

fishmmo_status fishmmo_pose_blend(const fishmmo_pose* from, const fishmmo_pose* to,
                                  uint16_t fraction, fishmmo_pose* blend) {
    return Call([&] { Need(blend) = ToC(Blend(FromC(Need(from)), FromC(Need(to)), fraction)); });
}

fishmmo_status fishmmo_distance(const fishmmo_vec3* a, const fishmmo_vec3* b, float* distance) {
    return Call([&] { Need(distance) = Distance(FromC(Need(a)), FromC(Need(b))); });
}
