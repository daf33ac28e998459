#pragma once

#include "core/common/history/CallStackReader.h"

#include <mlir/IR/Operation.h>

namespace passwalk {

/// Turns MLIR's types, attributes and locations into the text and data of records. They are uniqued
/// and live as long as their context, so each is converted once.
class Describer {
public:
  /// What a location says of the user's program.
  struct Origin {
    SourcePosition position;
    Text name;
  };

  Text text(mlir::OperationName name);
  ValueType text(mlir::Type type);
  /// Lists the inherent attributes first. `properties` is `Operation::getPropertiesAsAttribute()`.
  std::vector<Attribute> attributes(mlir::OperationName op, mlir::Attribute properties,
                                    mlir::DictionaryAttr discardable);
  Origin origin(mlir::Location location);
  CallStacks stacks(mlir::Location location, Text opName);

private:
  struct Printed {
    Text text;
    uint64_t digest = 0;
  };

  Attribute describe(mlir::OperationName op, Text name, mlir::Attribute attribute);
  Printed print(mlir::Attribute attribute);
  Printed printDecoded(mlir::OperationName op, Text name, mlir::Attribute attribute);
  Printed printSignature(mlir::ArrayAttr dictionaries);
  Text characters(mlir::StringAttr string);
  Origin originOfCompound(mlir::Location location);

  llvm::DenseMap<mlir::Type, ValueType> types_;
  llvm::DenseMap<mlir::Attribute, Printed> attributes_;
  /// This caches the attributes that may hold serialized bytes, whose text depends on their op and
  /// their name.
  llvm::DenseMap<std::tuple<mlir::OperationName, const char*, mlir::Attribute>, Printed> decoded_;
  llvm::DenseMap<std::pair<AttributeKind, mlir::Attribute>, std::shared_ptr<const AttributeValue>>
      values_;
  llvm::DenseMap<mlir::StringAttr, Text> strings_;
  llvm::DenseMap<mlir::Location, Origin> origins_;
  /// It knows a location by its opaque pointer.
  CallStackReader<const void*> stacks_;
};

} // namespace passwalk
