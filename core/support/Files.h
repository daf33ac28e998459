#pragma once

#include <absl/status/statusor.h>

#include <string>
#include <string_view>

namespace passwalk {

/// Reads a file, or standard input for "-". A byte-order mark is dropped, and UTF-16 that starts
/// with one becomes UTF-8; anything else comes back byte for byte.
absl::StatusOr<std::string> readFile(const std::string& path);

/// The last part of a path.
std::string_view baseName(std::string_view path);

/// Replaces a file atomically: a failed write leaves what was there.
absl::Status writeFile(const std::string& path, std::string_view bytes);

} // namespace passwalk
