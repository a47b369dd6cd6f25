#include "tuner/store/members.h"

namespace rooftune {

std::string json_reason(const Json::exception& error) {
  const std::string_view message = error.what();
  return one_line(message.substr(message.find(' ') + 1));
}

}  // namespace rooftune
