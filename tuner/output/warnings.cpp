#include "tuner/output/warnings.h"

#include "tuner/support/text.h"

namespace rooftune {

std::vector<std::string> warnings_of(const Entry& entry) {
  std::vector<std::string> warnings = entry.result.warnings;
  for (std::string& warning : warnings) {
    if (warning.find("): rooftune run ") == std::string::npos) continue;
    for (const std::string& option : entry.command_options) warning += " " + shell_word(option);
  }
  return warnings;
}

}  // namespace rooftune
