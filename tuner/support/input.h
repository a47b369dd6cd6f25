// Reading files that may be anything: too large, a device, a pipe, or saved by another system's editor.
#pragma once

#include <cstddef>
#include <functional>
#include <string>

#include "tuner/support/files.h"

namespace rooftune {

/// Throws an InputError for a device, a pipe that nothing writes to, or more than `limit_bytes`. A file that is too
/// large is refused unread.
std::string read_input(const Path& path, std::size_t limit_bytes);

/// The same without a byte-order mark, and with every line end as "\n". Throws an InputError for UTF-16.
std::string read_text(const Path& path, std::size_t limit_bytes);

/// Throws an InputError, which names no file, if `bytes` are UTF-16 or binary.
void require_text(std::string_view bytes);

/// Throws an InputError, which names no file, if this JSON is nested deeper than the limit. It takes no memory.
/// `on_opening` gets the depth of each list and object, which is 1 for the outermost.
void check_nesting(std::string_view json, const std::function<void(std::size_t)>& on_opening = nullptr);

/// `4 MiB`, or `1000 bytes` if it is no whole number of those.
std::string limit_text(std::size_t bytes);

}  // namespace rooftune
