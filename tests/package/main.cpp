#include <cstdio>

#include "shot.hpp"

int main() {
    const int rewound = ResolveShot(true);
    const int present = ResolveShot(false);
    std::printf("victim with rewind: %d; without: %d\n", rewound, present);
    return rewound == 7 && present == -1 ? 0 : 1;
}
