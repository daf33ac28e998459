#pragma once

#include "core/graph/Op.h"

#include <mlir/IR/Operation.h>

namespace passwalk {

/// Turns MLIR's types, attributes and locations into text. They are uniqued and live as long as
/// their context, so each is printed once.
class Describer {
public:
  /// What a location says of the user's program.
  struct Origin {
    SourcePosition position;
    Text name;
  };

  Text text(mlir::OperationName name);
  Text text(mlir::Type type);
  /// Inherent attributes first. `properties` is `Operation::getPropertiesAsAttribute()`.
  std::vector<Attribute> attributes(mlir::Attribute properties, mlir::DictionaryAttr discardable);
  Origin origin(mlir::Location location);

private:
  Attribute describe(Text name, mlir::Attribute attribute);
  Text characters(mlir::StringAttr string);
  Origin originOfCompound(mlir::Location location);

  llvm::DenseMap<mlir::Type, Text> types_;
  llvm::DenseMap<mlir::Attribute, std::pair<Text, uint64_t>> attributes_;
  llvm::DenseMap<mlir::StringAttr, Text> strings_;
  llvm::DenseMap<mlir::Location, Origin> origins_;
};

} // namespace passwalk
