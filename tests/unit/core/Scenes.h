#pragma once

#include "Walks.h"
#include "core/client/view/scene/Scene.h"

namespace passwalk {

inline Scene sceneOf(const Branch& branch, uint32_t step = 0, const ViewOptions& options = {}) {
  return buildScene(Subject::of(branch, step), options, Task()).value();
}

} // namespace passwalk
