#pragma once

#include "core/cost/Analysis.h"

#include <llvm/ADT/SetVector.h>

#include <map>
#include <set>

namespace passwalk::cost {

/// Gathers findings. Of those that are alike, the costliest is told in full and the rest by name.
class Findings {
public:
  enum class Level : uint8_t { Note, Warning };

  struct Case {
    std::string_view rule;
    Level level = Level::Note;
    /// Cases of one rule and level are alike if they have the same key.
    std::string key;
    /// The name of the value that it is about.
    std::string subject;
    int64_t bytes = 0;
    /// `kNone` for the whole program.
    NodeId node = kNone;
  };

  explicit Findings(const Origins& origins) : origins_(origins) {}

  void add(const Case& found, llvm::function_ref<std::string()> tell);
  /// Warnings first, and then the costliest.
  std::vector<sharding::Finding> take();

private:
  struct Group {
    Case worst;
    std::string message;
    llvm::SetVector<std::string, std::vector<std::string>, std::set<std::string>> subjects;
  };

  const Origins& origins_;
  std::map<std::tuple<std::string_view, Level, std::string>, Group> groups_;
};

/// The axes of the program's mesh that split no tensor.
Axes unusedAxes(const Program& program);
std::string spell(const Layout& layout, const std::shared_ptr<const Mesh>& mesh);

/// Those that explain why a tensor is resharded.
void findReshardCauses(const Analysis& analysis, Findings& findings);
/// Those about how tensors lie, whether or not that makes them move.
void findLayoutCauses(const Analysis& analysis, Findings& findings);

} // namespace passwalk::cost
