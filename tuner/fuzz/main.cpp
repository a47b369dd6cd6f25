// libFuzzer's entry points. ROOFTUNE_FUZZ_TARGET names the parser: see scripts/fuzz.
#include <cstdint>
#include <cstdlib>
#include <iostream>

#include "tuner/fuzz/targets.h"
#include "tuner/support/errors.h"

namespace rooftune::fuzz {
namespace {

Target chosen_target() {
  const char* variable = std::getenv("ROOFTUNE_FUZZ_TARGET");
  const std::string name = variable == nullptr ? "" : variable;
  if (targets().contains(name)) return targets().at(name);
  std::cerr << formatted("ROOFTUNE_FUZZ_TARGET: unknown target \"{}\"{}\n", name,
                         suggestion(name, names_in(targets())));
  std::_Exit(2);
}

}  // namespace
}  // namespace rooftune::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const rooftune::fuzz::Target target = rooftune::fuzz::chosen_target();
  try {
    target({reinterpret_cast<const char*>(data), size});
  } catch (const rooftune::Error&) {
    return 0;  // Refused, with a message.
  }
  return 0;
}
