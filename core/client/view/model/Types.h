// What a value's type says about its part in a model.
#pragma once

#include "core/common/history/Op.h"

namespace passwalk::model {

inline std::string_view captionOfType(const Value& value) {
  return infoOf(value.type).caption.view();
}

inline bool isVariable(const Value& value) { return captionOfType(value).starts_with("resource"); }

/// Returns an empty shape for a scalar, and for what is no ranked tensor.
inline std::span<const int64_t> shapeOf(const Value& value) {
  const auto& tensor = infoOf(value.type).tensor;
  return tensor ? std::span(tensor->shape) : std::span<const int64_t>();
}

inline bool holdsFloats(const Value& value) {
  return captionOfType(value).find('f') != std::string_view::npos;
}

inline bool isFloatTensor(const Value& value) {
  return !shapeOf(value).empty() && holdsFloats(value);
}

inline bool isIndex(const Value& value) {
  const std::string_view type = captionOfType(value);
  return type == "index" || type == "i32" || type == "i64" || type == "ui32";
}

} // namespace passwalk::model
