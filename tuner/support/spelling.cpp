#include "tuner/support/spelling.h"

#include <algorithm>
#include <numeric>

#include "tuner/support/text.h"

namespace rooftune {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  constexpr std::size_t most_letters = 80;
  const std::string first = lower_case(from.substr(0, most_letters));
  const std::string second = lower_case(to.substr(0, most_letters));
  std::vector<std::size_t> row(second.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  std::vector<std::size_t> two_above = row;
  for (std::size_t line = 0; line < first.size(); ++line) {
    two_above.swap(above);
    above.swap(row);
    row[0] = line + 1;
    for (std::size_t column = 0; column < second.size(); ++column) {
      std::size_t& edits = row[column + 1];
      edits =
          std::min({above[column] + (first[line] == second[column] ? 0 : 1), above[column + 1] + 1, row[column] + 1});
      if (line > 0 && column > 0 && first[line] == second[column - 1] && first[line - 1] == second[column]) {
        edits = std::min(edits, two_above[column - 1] + 1);
      }
    }
  }
  return row.back();
}

bool is_slip(std::string_view word, std::string_view meant) {
  constexpr std::size_t long_word = 10;
  return word != meant && edit_distance(word, meant) <= (meant.size() < long_word ? 1U : 2U);
}

}  // namespace rooftune
