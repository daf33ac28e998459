#pragma once

#include "core/client/formats/records/RecordParser.h"
#include "core/client/formats/saved/Walk.pb.h"
#include "core/common/history/History.h"

#include <stdexcept>

namespace passwalk::formats {

/// This is thrown while a saved walk is read. Its message is a clause on what is wrong with the
/// file.
struct Damaged : std::runtime_error {
  using std::runtime_error::runtime_error;
};

inline void expect(bool condition, const char* otherwise) {
  if (!condition)
    throw Damaged(otherwise);
}

/// Works like `printable`, but keeps line ends.
std::string printableLines(std::string_view text);

/// Turns the messages of a saved walk into ops and steps, with every position in them checked.
class RecordReader {
public:
  template <typename Message>
  using List = google::protobuf::RepeatedPtrField<Message>;

  explicit RecordReader(const format::Walk& walk);

  /// Returns the snapshot at step 0 of a pass that follows `base`, after verifying all its steps.
  Snapshot snapshot(const Snapshot& base, const List<format::Revision>& revisions,
                    std::span<const Step> steps);
  Step step(const format::Step& step) const;
  std::vector<Problem> problems(const List<format::Problem>& problems) const;

  /// Ids are nearly dense, and tables are as long as the highest. So that a small file cannot ask
  /// for much memory, the bound grows with the number of ops that have been read.
  uint64_t idBound() const;
  void allowIds(uint32_t count) { opsRead_ += count; }

private:
  Text text(uint32_t number) const;
  SourcePosition position(const format::Position& position) const;
  CallStack stack(uint32_t number) const;
  void readValues(const google::protobuf::RepeatedField<uint32_t>& numbers, auto& values);
  Op op(const format::Op& op);

  std::vector<Text> texts_;
  /// The first is null.
  std::vector<CallStack> stacks_{nullptr};
  RecordParser parser_;
  uint64_t opsRead_ = 0;
};

} // namespace passwalk::formats
