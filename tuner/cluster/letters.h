// What the ranks say to each other. Rank 0's relay is the hub, and every letter is to it or from it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace rooftune {

struct Letter {
  enum class Subject : std::uint8_t {
    start,        ///< from the hub, with the niceness as `number`
    started,      ///< the answer, with the worker's folder as `text`
    not_started,  ///< or the reason
    data,         ///< bytes to the worker's socket, or from it
    stop,         ///< from the hub
    ended,        ///< the last about a worker, stopped or not, with its wait status as `number`
    interrupted,  ///< a rank got a signal
    finish,       ///< from the hub, and back to it when the rank's workers are gone
  };

  Subject subject = Subject::data;
  std::int32_t worker = 0;  ///< numbered by the hub
  std::int32_t number = 0;
  std::string text;
};

std::string encode(const Letter& letter);
Letter decode_letter(std::string_view bytes);

}  // namespace rooftune
