#include "ui/panels/text/TextBuffer.h"

#include "core/common/diff/WordDiff.h"
#include "core/common/support/Strings.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_replace.h>
#include <absl/strings/str_split.h>

#include <cassert>

namespace passwalk::ui {
namespace {

std::vector<std::string> split(std::string_view text) {
  return absl::StrSplit(absl::string_view(text.data(), text.size()), '\n');
}

TextPosition endOf(std::string_view text, TextPosition start) {
  const size_t lineEnds = std::ranges::count(text, '\n');
  return {start.row + lineEnds,
          lineEnds == 0 ? start.byte + text.size() : text.size() - text.rfind('\n') - 1};
}

size_t indentOf(std::string_view line) {
  return std::min(line.find_first_not_of(' '), line.size());
}

} // namespace

TextBuffer::TextBuffer(std::string_view text) : lines_(split(text)) {}

std::string TextBuffer::between(TextPosition from, TextPosition to) const {
  assert(from <= to && to <= end() && "the range lies within the text");
  std::string text;
  for (; from.row < to.row; from = {from.row + 1, 0})
    text.append(lines_[from.row], from.byte).push_back('\n');
  return text.append(lines_[to.row], from.byte, to.byte - from.byte);
}

TextPosition TextBuffer::moved(TextPosition position, Motion motion, size_t times) const {
  assert(position.row < lines_.size() && position.byte <= lines_[position.row].size() &&
         "the position lies within the text");
  const std::string_view line = lines_[position.row];
  const size_t column = columnsOf(line.substr(0, position.byte));
  const auto inRow = [&](size_t row) {
    return TextPosition{row, byteOfColumn(lines_[row], column)};
  };
  switch (motion) {
  case Motion::Left:
  case Motion::WordLeft:
    if (position.byte == 0)
      return position.row == 0 ? position
                               : TextPosition{position.row - 1, lines_[position.row - 1].size()};
    if (motion == Motion::Left) {
      // The letter to the left takes one column or two.
      const size_t byte = byteOfColumn(line, column - 1);
      return {position.row, byte < position.byte ? byte : byteOfColumn(line, column - 2)};
    }
    if (const size_t last = line.find_last_not_of(' ', position.byte - 1); last != line.npos)
      return {position.row, static_cast<size_t>(wordAt(line, last).begin() - line.begin())};
    return {position.row, 0};
  case Motion::Right:
  case Motion::WordRight:
    if (position.byte == line.size())
      return std::min(TextPosition{position.row + 1, 0}, end());
    if (motion == Motion::Right)
      return {position.row, byteOfColumn(line, column + 1)};
    return {position.row,
            static_cast<size_t>(wordAt(line, line.find_first_not_of(' ', position.byte)).end() -
                                line.begin())};
  case Motion::Up:
    return position.row < times ? TextPosition() : inRow(position.row - times);
  case Motion::Down:
    return position.row + times >= lines_.size() ? end() : inRow(position.row + times);
  case Motion::LineStart:
    return {position.row, position.byte == indentOf(line) ? 0 : indentOf(line)};
  case Motion::LineEnd:
    return {position.row, line.size()};
  case Motion::TextStart:
    return {};
  case Motion::TextEnd:
    break;
  }
  return end();
}

void TextBuffer::move(Motion motion, bool extends, size_t times) {
  if (extends)
    selection.cursor = moved(selection.cursor, motion, times);
  else if (!selection.empty() && (motion == Motion::Left || motion == Motion::Right))
    selection.collapseTo(motion == Motion::Left ? selection.from() : selection.to());
  else
    selection.collapseTo(moved(selection.cursor, motion, times));
}

void TextBuffer::replace(TextPosition from, std::string_view removed, std::string_view inserted) {
  const TextPosition to = endOf(removed, from);
  assert(to <= end() && "the removed text is in the buffer");
  std::vector<std::string> fresh = split(inserted);
  fresh.front().insert(0, lines_[from.row], 0, from.byte);
  fresh.back().append(lines_[to.row], to.byte);
  lines_[from.row] = std::move(fresh.front());
  const auto second = lines_.begin() + static_cast<ptrdiff_t>(from.row) + 1;
  lines_.insert(lines_.erase(second, second + static_cast<ptrdiff_t>(to.row - from.row)),
                std::move_iterator(fresh.begin() + 1), std::move_iterator(fresh.end()));
  selection.collapseTo(endOf(inserted, from));
  ++version_;
}

void TextBuffer::insert(std::string_view text) {
  Edit edit{selection.from(), selectedText(),
            absl::StrReplaceAll(std::string(text), {{"\r\n", "\n"}})};
  if (edit.removed == edit.inserted)
    return selection.collapseTo(selection.to());
  replace(edit.at, edit.removed, edit.inserted);
  undone_.clear();
  // A word that is typed is undone as one.
  if (edit.removed.empty() && text.size() == 1 && absl::ascii_isalnum(text[0]) && !done_.empty() &&
      !done_.back().inserted.empty() && endOf(done_.back().inserted, done_.back().at) == edit.at)
    done_.back().inserted += text;
  else
    done_.push_back(std::move(edit));
}

void TextBuffer::breakLine() {
  const TextPosition from = selection.from();
  insert(cat('\n', std::string(std::min(indentOf(lines_[from.row]), from.byte), ' ')));
}

void TextBuffer::erase(Motion motion) {
  if (selection.empty())
    move(motion, /*extends=*/true);
  insert("");
}

void TextBuffer::undo() {
  if (done_.empty())
    return;
  const Edit& edit = undone_.emplace_back(std::move(done_.back()));
  done_.pop_back();
  replace(edit.at, edit.inserted, edit.removed);
}

void TextBuffer::redo() {
  if (undone_.empty())
    return;
  const Edit& edit = done_.emplace_back(std::move(undone_.back()));
  undone_.pop_back();
  replace(edit.at, edit.removed, edit.inserted);
}

} // namespace passwalk::ui
