// Expressions and what CPython 3 gives for them.
#pragma once

#include <cstdint>
#include <string>
#include <utility>
#include <vector>

#include "tuner/support/scalar.h"

namespace rooftune::testing {

inline Assignment example_scope() {
  return {{"seven", 7L}, {"minus", -2L}, {"zero", 0L}, {"half", 0.5}, {"yes", true}, {"layout", std::string("padded")}};
}

inline std::vector<std::pair<std::string, Scalar>> python_results() {
  return {
      {"seven / 2", 3.5},
      {"seven // minus", -4L},
      {"-seven // 2", -4L},
      {"seven % minus", -1L},
      {"-seven % 3", 2L},
      {"-7.5 // 2", -4.0},
      {"-7.5 % 2", 0.5},
      {"seven % -2.5", -0.5},
      {"1 // 0.1", 9.0},
      {"1 % 0.1", 0.09999999999999995},
      {"1e300 % 7", 1.0},
      {"32 % (8 * 8 / 32)", 0.0},
      {"ceil_div(seven, 2)", 4L},
      {"ceil_div(-seven, 2)", -3L},
      {"ceil_div(seven, minus)", -3L},
      {"ceil_div(7.5, 2)", 4.0},
      {"2 ** 3 ** 2", 512L},
      {"-2 ** 2", -4L},
      {"2 ** minus", 0.25},
      {"minus ** 63", INT64_MIN},
      {"half ** 3", 0.125},
      {"1 + 2 * 3 - 4 - 5", -2L},
      {"1 | 2 ^ 3 & 4 << 1 + 1", 3L},
      {"~seven", -8L},
      {"-seven >> 1", -4L},
      {"minus >> 100", -1L},
      {"minus << 62", INT64_MIN},
      {"65536 * 65536 * seven", 30064771072L},
      {"zero - 1 < 0", true},
      {"yes + yes", 2L},
      {"-yes", -1L},
      {"+yes", 1L},
      {"yes & false", false},
      {"true | 2", 3L},
      {"1 < seven <= 7 != 8", true},
      {"3 > 2 > 2", false},
      {"(3 > 2) > 0", true},
      {"seven >= 7.0 == 7", true},
      {"9007199254740993 > 9007199254740992", true},
      {"zero or half", 0.5},
      {"seven and minus", -2L},
      {"zero and 1 // zero", 0L},
      {"yes or 1 // zero", true},
      {"not seven == 7 or not zero", true},
      {"(zero or seven) + 1", 8L},
      {"'' or layout", std::string("padded")},
      {"seven if yes else half", 7L},
      {"(seven if zero else half) * 3", 1.5},
      {"(seven if yes else half) // 2", 3L},
      {"(9007199254740993 if yes else half) % 2", 1L},
      {"1 if zero else 2 if zero else 3", 3L},
      {"(layout if zero else 3) == 'padded'", false},
      {"'plain' if layout != 'padded' else 'other'", std::string("other")},
      {"layout in ['plain', 'padded']", true},
      {"seven not in (1, 7.0)", false},
      {"seven in []", false},
      {"seven in range(1, 10, 3)", true},
      {"[10, half, 30][minus]", 0.5},
      {"[10, 20][yes]", 20L},
      {"['a', layout][1]", std::string("padded")},
      {"[[1, 2], [3, seven]][yes][-1]", 7L},
      {"([1] + [seven, 3])[1]", 7L},
      {"[2**k for k in range(5, 11)][seven - 5]", 128L},
      {"[seven * k for k in [1, 2, 3]][2]", 21L},
      {"[seven for seven in [seven + 1]][0]", 8L},
      {"[[k * seven for k in [k, 5]][0] for k in [2, 3]][1]", 21L},
      {"len([k for k in range(10) if k % 3 == 0])", 4L},
      {"len(list([seven, 1]))", 2L},
      {"min(seven, half, 3)", 0.5},
      {"max([minus, seven])", 7L},
      {"max(k * minus for k in range(1, 4))", -2L},
      {"abs(minus) + abs(-half)", 2.5},
      {"int(-7.9)", -7L},
      {"float(seven)", 7.0},
      {"1e6 + .5 + 2.", 1000002.5},
      {"0x1F + 0b11 + 0o17 + 1_000", 1049L},
  };
}

}  // namespace rooftune::testing
