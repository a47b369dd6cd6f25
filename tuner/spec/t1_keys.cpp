// Misspelt keys in a T1 file. Other tools add keys of their own, so an unknown one is an error only if it is nearly one
// that is read here and that its object lacks.
#include "tuner/spec/t1_reader.h"
#include "tuner/support/spelling.h"

namespace rooftune::reader {
namespace {

/// By the key that an object, or the list that it is in, stands under.
const std::map<std::string, std::vector<std::string>>& keys_read() {
  static const std::map<std::string, std::vector<std::string>> keys{
      {"", {"ConfigurationSpace", "KernelSpecification", "Budget", "BenchmarkConfig"}},
      {"ConfigurationSpace", {"TuningParameters", "Conditions"}},
      {"TuningParameters", {"Name", "Values", "Default"}},
      {"Conditions", {"Expression"}},
      {"Budget", {"Type", "BudgetValue"}},
      {"KernelSpecification",
       {"Language", "KernelName", "KernelFile", "CompilerOptions", "ProblemSize", "GridDivX", "GridDivY", "GridDivZ",
        "GlobalSize", "GlobalSizeType", "LocalSize", "SharedMemory", "Arguments", "ReferenceArguments"}},
      {"Arguments",
       {"Name", "Type", "Size", "MemoryType", "MemType", "AccessType", "Output", "FillType", "FillValue",
        "DataSource"}},
      {"ReferenceArguments",
       {"TargetName", "FillType", "FillValue", "DataSource", "ValidationMethod", "ValidationThreshold"}}};
  return keys;
}

void check_object(const Node& object, const std::string& place) {
  if (place == "LocalSize" || place == "GlobalSize") object.allow_keys({"X", "Y", "Z"});
  const auto known = keys_read().find(place);
  if (known == keys_read().end()) return;
  for (const Node& member : object.members()) {
    if (std::ranges::count(known->second, member.key()) == 0) {
      std::vector<std::string> meant = known->second;
      std::erase_if(meant, [&](const std::string& key) { return !is_slip(member.key(), key) || object.find(key); });
      if (!meant.empty()) member.fail("unknown key{}", suggestion(member.key(), meant));
      continue;
    }
    if (member.key() == "Values") continue;  // It has no objects, and may be long.
    for (const Node& part : one_or_more(object, member.key())) {
      if (part.is_object()) check_object(part, member.key());
    }
  }
}

}  // namespace

void check_t1_keys(const Node& root) { check_object(root, ""); }

}  // namespace rooftune::reader
