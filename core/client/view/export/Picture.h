// Writes scenes as files, for `render` and `export`.
#pragma once

#include "core/client/view/scene/Theme.h"

namespace passwalk {

/// Fails unless `path` ends in the suffix of a format that we write.
absl::Status checkPictureFormat(const std::string& path);

/// Draws the input (step 0) or one step into a file, in the format that its suffix names.
absl::Status writePicture(const std::string& path, const Branch& branch, uint32_t step,
                          const ViewOptions& options, const Theme& theme, const Task& task);

/// Draws the difference between any two snapshots into a file. `remark` follows their op counts.
absl::Status writePicture(const std::string& path, Subject subject, std::string heading,
                          const ViewOptions& options, const Theme& theme, const Task& task,
                          std::string_view remark = {});

/// Encodes rows of `width` pixels of the form 0x00RRGGBB, top row first, as a PNG file.
absl::StatusOr<std::string> encodePng(std::span<uint32_t> pixels, int width);

} // namespace passwalk
