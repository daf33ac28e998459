#pragma once

#include "core/engine/Engine.h"

namespace passwalk::load {

/// How the worker gets the real IR of a step that is read and is not view-only.
Recipe recipeOf(const Branch& branch, uint32_t step);

/// The IR at a step as text. That of a view-only step is what the file has.
absl::StatusOr<Listing> listingOf(Engine& engine, const Branch& branch, uint32_t step,
                                  ValueNaming naming, const Task& task);

} // namespace passwalk::load
