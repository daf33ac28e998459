// Makes names fit in a box. A long name loses what it has in common with its siblings.
#pragma once

#include "core/client/view/scene/TextColumns.h"

#include <absl/container/flat_hash_map.h>

#include <string>
#include <string_view>

namespace passwalk {

/// Returns "params.layers[3].kernel" for `params['layers'][3]['kernel']`.
std::string dottedPath(std::string_view name);

/// Returns the last two parts of a path, such as "query.kernel", or only the last if two would take
/// more than `columns`.
std::string endOfPath(std::string_view name, size_t columns);

/// Returns "@…predict_8071" for the symbol `__inference_predict_8071`.
std::string shortSymbol(std::string_view symbol, size_t columns);

/// Names that stand beside each other, such as those of the arguments of a function.
class SiblingNames {
public:
  void add(std::string_view name);

  /// Returns `name` if it fits in `columns`. Otherwise ellipses replace the parts of it that most
  /// siblings have too.
  std::string shortened(std::string_view name, size_t columns) const;

private:
  absl::flat_hash_map<std::string, size_t> countOfPart_;
};

} // namespace passwalk
