#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace rooftune {

constexpr std::size_t page_columns = 120;

using Row = std::vector<std::string>;

/// Rows as aligned columns, each line ending in a newline. Control characters in cells are escaped.
std::string table_text(const std::vector<Row>& rows, const std::string& indent = "");

/// `text` broken between words to fit the page. The first line starts with `lead`, and the others line up after it.
/// Control characters are escaped.
std::string paragraph_text(const std::string& lead, const std::string& text);

}  // namespace rooftune
