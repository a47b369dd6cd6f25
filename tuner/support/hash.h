#pragma once

#include <cstdint>
#include <initializer_list>
#include <span>
#include <string>
#include <string_view>

namespace rooftune {

/// 128 bits of XXH3, in hexadecimal. The borders between parts count.
std::string digest(std::initializer_list<std::string_view> parts);

/// 64 bits of XXH3. An earlier hash as the `seed` makes it a hash of both.
std::uint64_t hash_of(std::string_view text, std::uint64_t seed = 0);
std::uint64_t hash_of(std::span<const std::uint32_t> numbers, std::uint64_t seed = 0);

}  // namespace rooftune
