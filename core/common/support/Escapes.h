#pragma once

#include <string>
#include <string_view>

namespace passwalk {

/// Returns the inside of a string that MLIR has printed, as its author wrote it and safe to show.
/// MLIR writes each byte outside ASCII as a backslash and two hexadecimal digits.
std::string withoutEscapes(std::string_view printed);

} // namespace passwalk
