#pragma once

#include "core/client/view/scene/TextColumns.h"
#include "ui/base/desktop/Fonts.h"

namespace passwalk::ui {

/// Whatever hands a user's text to ImGui calls this, so that from the next frame on the fonts have
/// its Chinese, Japanese and Korean letters.
inline void askForLettersOf(std::string_view text) {
  forEachRun(text, [](const TextRun& run) {
    if (run.wideLetter != 0)
      Fonts::askFor(run.wideLetter);
  });
}

} // namespace passwalk::ui
