#include "tuner/cluster/letters.h"

#include <array>
#include <cstring>

namespace rooftune {
namespace {

using Heading = std::array<std::int32_t, 3>;

}  // namespace

std::string encode(const Letter& letter) {
  const Heading heading{static_cast<std::int32_t>(letter.subject), letter.worker, letter.number};
  std::string bytes(sizeof heading, '\0');
  std::memcpy(bytes.data(), heading.data(), sizeof heading);
  return bytes + letter.text;
}

Letter decode_letter(std::string_view bytes) {
  const std::string_view text = bytes.substr(sizeof(Heading));
  Heading heading{};
  std::memcpy(heading.data(), bytes.data(), sizeof heading);
  return {.subject = static_cast<Letter::Subject>(heading[0]),
          .worker = heading[1],
          .number = heading[2],
          .text = std::string(text)};
}

}  // namespace rooftune
