#include "core/client/view/scene/Theme.h"

#include <llvm/ADT/StringExtras.h>

#include <cmath>

namespace passwalk {

Color Color::blended(Color other, double share) const {
  const auto mix = [share](uint8_t own, uint8_t foreign) {
    return static_cast<uint8_t>(std::lround(std::lerp(own, foreign, share)));
  };
  return {mix(red, other.red), mix(green, other.green), mix(blue, other.blue), alpha};
}

std::string Color::css() const {
  return '#' + llvm::toHex(std::array{red, green, blue}, /*LowerCase=*/true);
}

const Theme& Theme::dark() {
  static constexpr Theme kDark{
      .canvas = Color::hex(0x12151C),
      .panel = Color::hex(0x1A1E27),
      .raised = Color::hex(0x262C39),
      .border = Color::hex(0x303747),
      .text = Color::hex(0xE3E7EF),
      .mutedText = Color::hex(0x97A1B5),
      .edge = Color::hex(0x717C93),
      .accent = Color::hex(0xA394FF),
      .added = Color::hex(0x45CF8B),
      .removed = Color::hex(0xFF6F6B),
      .changed = Color::hex(0xF0B643),
      .moved = Color::hex(0x4CC3F5),
      .hues = {Color::hex(0x8792A6), Color::hex(0x7590F5), Color::hex(0xCF85F2),
               Color::hex(0x6CA6B4), Color::hex(0xBD9B84), Color::hex(0x9C8FD6),
               Color::hex(0xEE8CCB), Color::hex(0xA6AD72), Color::hex(0xC3CBDD),
               Color::hex(0xAD5C98)},
      .axes = {Color::hex(0x4DA3FF), Color::hex(0xF57FD6), Color::hex(0x3FD9E8),
               Color::hex(0xB48CFF), Color::hex(0xD9DEEA), Color::hex(0xC9A493)}};
  return kDark;
}

const Theme& Theme::light() {
  static constexpr Theme kLight{
      .canvas = Color::hex(0xFFFFFF),
      .panel = Color::hex(0xF4F5F8),
      .raised = Color::hex(0xE4E7EE),
      .border = Color::hex(0xD0D5E0),
      .text = Color::hex(0x1C2230),
      .mutedText = Color::hex(0x5A6479),
      .edge = Color::hex(0x7D879B),
      .accent = Color::hex(0x5B45D6),
      .added = Color::hex(0x118A4F),
      .removed = Color::hex(0xD3302F),
      .changed = Color::hex(0xB27400),
      .moved = Color::hex(0x0781BD),
      .hues = {Color::hex(0x7A8499), Color::hex(0x3F5BD9), Color::hex(0xA83BD1),
               Color::hex(0x3F7888), Color::hex(0x94705A), Color::hex(0x7C6BBF),
               Color::hex(0xD94FAB), Color::hex(0x767F3C), Color::hex(0x39435C),
               Color::hex(0x7D2A68)},
      .axes = {Color::hex(0x1668DC), Color::hex(0xC2299A), Color::hex(0x00869C),
               Color::hex(0x7A3FE0), Color::hex(0x394257), Color::hex(0x84604F)}};
  return kLight;
}

Color Theme::of(Status status, Color otherwise) const {
  return std::array{otherwise, added, removed, changed, moved}[static_cast<size_t>(status)];
}

Color Theme::ofDialect(std::string_view dialect) const { return hues[preferredHue(dialect)]; }

std::string_view signOf(Status status) {
  return std::array{"", "+", "−", "~", "→"}[static_cast<size_t>(status)];
}

} // namespace passwalk
