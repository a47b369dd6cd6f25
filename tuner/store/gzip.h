#pragma once

#include <cstddef>
#include <string>
#include <string_view>

namespace rooftune {

bool is_gzip(std::string_view bytes);

/// Equal text gives equal bytes: the header has no name or time.
std::string gzip(std::string_view text);

/// Throws an InputError if the data is cut off, is damaged or expands beyond `limit_bytes`.
std::string gunzip(std::string_view bytes, std::size_t limit_bytes);

}  // namespace rooftune
