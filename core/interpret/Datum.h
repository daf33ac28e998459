#pragma once

#include "core/eval/Tensor.h"

#include <mlir/IR/Operation.h>

#include <variant>

namespace passwalk::interpret {

using eval::Tensor;

/// Why a run ends without results. It is thrown.
struct Fault {
  mlir::Operation* op = nullptr;
  /// A clause: "it divides by zero".
  std::string cause;
  /// The program may be fine, but passwalk lacks a kernel or has met one of its limits.
  bool isOurs = false;
};

struct Datum;
struct Resource;

/// A TensorFlow list. Lists that grew out of one another share their storage.
struct List {
  /// Nothing for an element that was reserved and not set.
  std::shared_ptr<std::vector<std::optional<Tensor>>> storage;
  size_t length = 0;
  /// Nothing until all its sizes are known.
  std::optional<eval::Shape> elementShape;
};

struct Tuple {
  std::shared_ptr<const std::vector<Datum>> members;
};

/// A value that differs among replicas which run in step.
struct PerReplica {
  std::shared_ptr<const std::vector<Datum>> replicas;
};

/// What flows along an edge. `std::monostate` is a token or a control edge. An op without side
/// effects that fails gives a `Fault`, which ends the run only if something depends on it.
struct Datum : std::variant<std::monostate, Tensor, List, Tuple, PerReplica, Resource*,
                            std::shared_ptr<const Fault>> {
  using variant::variant;

  template <typename Kind>
  const Kind* find() const {
    return std::get_if<Kind>(this);
  }

  /// Throws the fault that it carries, and refuses another kind.
  template <typename Kind>
  const Kind& as() const {
    if (const Kind* own = find<Kind>())
      return *own;
    refuseKind();
  }

  void throwIfFault() const;
  [[noreturn]] void refuseKind() const;
};

using Data = llvm::SmallVector<Datum, 2>;
using Operands = llvm::ArrayRef<Datum>;

/// The tensors in `datum`, each with what tells it from the others, such as ", replica 1".
std::vector<std::pair<std::string, Tensor>> tensorsIn(const Datum& datum);

} // namespace passwalk::interpret
