// How near one word is to another.
#pragma once

#include <cstddef>
#include <string_view>

namespace rooftune {

/// The letters to add, drop, replace or swap with a neighbour, in any case. Only the start of a long text counts.
std::size_t edit_distance(std::string_view from, std::string_view to);

/// Whether `word` is so near to `meant` that it can hardly be a word of its own.
bool is_slip(std::string_view word, std::string_view meant);

}  // namespace rooftune
