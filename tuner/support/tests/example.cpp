#include "tuner/support/tests/example.h"

#include <nlohmann/json.hpp>

namespace rooftune::testing {

Example with(Example example, const std::string& changes) {
  auto document = nlohmann::ordered_json::parse(example.spec);
  document.merge_patch(nlohmann::ordered_json::parse("{" + changes + "}"));
  example.spec = document.dump();
  return example;
}

Path write_example(const Path& folder, const Example& example) {
  Path spec = folder / "kernel.json";
  write_file(spec, example.spec);
  for (const auto& [name, content] : example.files) write_file(folder / name, content);
  return spec;
}

std::map<Path, std::string> files_under(const Path& folder) {
  std::map<Path, std::string> files;
  std::error_code missing;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, missing)) {
    files[entry.path()] = entry.is_directory() ? "" : read_file(entry.path());
  }
  return files;
}

Path programs_folder() { return std::filesystem::canonical("/proc/self/exe").parent_path(); }

Path shared_folder() { return programs_folder().parent_path() / "test-cache"; }

}  // namespace rooftune::testing
