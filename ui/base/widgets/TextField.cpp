#include "ui/base/widgets/TextField.h"

#include "ui/base/desktop/Platform.h"
#include "ui/base/desktop/Probe.h"
#include "ui/base/widgets/WideLetters.h"

#include <imgui_stdlib.h>

namespace passwalk::ui {

bool textField(std::string& text, const TextField& field) {
  const std::string label = "##" + field.name;
  // The focus arrives frames later, and selects all text. This flag undoes that selection then.
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  const ImGuiID movesCursor = ImGui::GetID(label.c_str());
  if (field.focusesAtEnd) {
    storage.SetBool(movesCursor, true);
    ImGui::SetKeyboardFocusHere();
  }
  auto handle = [&](ImGuiInputTextCallbackData& input) {
    if (input.EventFlag == ImGuiInputTextFlags_CallbackCompletion) {
      field.onTab(input);
    } else if (input.EventFlag == ImGuiInputTextFlags_CallbackHistory) {
      field.onArrow(input, input.EventKey == ImGuiKey_UpArrow ? -1 : 1);
    } else if (storage.GetBool(movesCursor)) {
      storage.SetBool(movesCursor, false);
      input.CursorPos = input.SelectionStart = input.SelectionEnd = input.BufTextLen;
    }
  };
  const auto callback = [](ImGuiInputTextCallbackData* input) {
    (*static_cast<decltype(handle)*>(input->UserData))(*input);
    return 0;
  };
  const int flags = ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_CallbackAlways |
                    (field.isFilter ? ImGuiInputTextFlags_AutoSelectAll : 0) |
                    (field.onArrow ? ImGuiInputTextFlags_CallbackHistory : 0) |
                    (field.onTab ? ImGuiInputTextFlags_CallbackCompletion : 0);
  ImGui::SetNextItemWidth(field.width);
  const bool isEntered =
      ImGui::InputTextWithHint(label.c_str(), field.hint, &text, flags, callback, &handle);
  // On Esc, ImGui restores the text that the field had when it was entered.
  if (field.isFilter && ImGui::IsItemDeactivated() && Platform::wasEscapePressed())
    text.clear();
  askForLettersOf(text);
  probe::area(field.name);
  return isEntered;
}

void replaceText(ImGuiInputTextCallbackData& input, const std::string& text) {
  input.DeleteChars(0, input.BufTextLen);
  input.InsertChars(0, text.c_str());
}

} // namespace passwalk::ui
