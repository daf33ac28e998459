#pragma once

#include <string>

namespace passwalk {

/// Any text as the value of a pass's option, in quotes. What the syntax of a pipeline, a shell or
/// lit would act on is written as in MLIR's strings: a backslash and two hex digits.
std::string quotedOption(std::string_view text);

/// The text again, from what the pass gets.
std::string textOfOption(std::string_view option);

} // namespace passwalk
