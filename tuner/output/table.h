#pragma once

#include <string>
#include <vector>

namespace rooftune {

using Row = std::vector<std::string>;

/// Rows as aligned columns, each line ending in a newline. Control characters in cells are escaped.
std::string table_text(const std::vector<Row>& rows, const std::string& indent = "");

}  // namespace rooftune
