#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <string_view>

namespace passwalk {

/// Reads a file, or standard input for "-". Text loses its byte-order mark and any terminal colour
/// codes, and UTF-16 that starts with a mark becomes UTF-8. MLIR bytecode comes back as it is.
absl::StatusOr<std::string> readFile(const std::string& path);

/// The last part of a path.
std::string_view baseName(std::string_view path);

/// Replaces a file atomically: a failed write leaves what was there.
absl::Status writeFile(const std::string& path, std::string_view bytes);

} // namespace passwalk
