#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace rooftune {

/// 128 bits of XXH3, in hexadecimal. The borders between parts count.
std::string digest(std::initializer_list<std::string_view> parts);

}  // namespace rooftune
