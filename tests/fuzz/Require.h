#pragma once

#include <cstdlib>

namespace passwalk {

inline void require(bool condition) {
  if (!condition)
    std::abort();
}

} // namespace passwalk
