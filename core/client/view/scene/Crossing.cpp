#include "core/client/view/scene/Crossing.h"

#include "core/client/view/scene/RowText.h"
#include "core/common/support/Strings.h"

namespace passwalk {

void Crossing::offer(const Value& candidate, const Priority& priority, bool isResult) {
  const auto& type = infoOf(candidate.type);
  const std::string_view caption = type.caption.view();
  const bool isLoss = isResult && (caption.starts_with('f') || caption.starts_with("bf"));
  if (type.tensor ? type.tensor->shape.empty() && !isLoss : !caption.starts_with('*'))
    return;
  all_.insert(&candidate);
  if (const std::pair key(priority, elementsOf(candidate)); !value_ || key > key_)
    std::tie(value_, key_) = std::pair(&candidate, key);
}

std::string Crossing::text() const {
  if (!value_ || !infoOf(value_->type).tensor)
    return "";
  const std::string shape = shapeOf(*value_);
  return cat(shape.empty() ? "scalar" : shape, all_.size() > 1 ? ", …" : "");
}

} // namespace passwalk
