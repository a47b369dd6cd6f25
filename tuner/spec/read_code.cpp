// A spec's `source`, `compiler`, `include_dirs`, `flags` and `compile_commands`.
#include <algorithm>
#include <array>
#include <system_error>

#include "tuner/spec/build_folder.h"
#include "tuner/spec/compiler_options.h"
#include "tuner/spec/spec_reader.h"

namespace rooftune::reader {
namespace {

struct ReservedFlags {
  std::string_view options;  ///< between spaces, without their dashes
  std::string_view advice;
};

constexpr std::array reserved_flags{
    ReservedFlags{" I include-path isystem system-include ", R"(list the folder in "include_dirs")"},
    ReservedFlags{" include pre-include ", "#include the header in the source"},
    ReservedFlags{" arch gpu-architecture code gpu-code gencode generate-code ",
                  "remove it: the architecture is that of the GPU, which --device chooses"},
    ReservedFlags{" o output-file c compile E preprocess ptx cubin fatbin optix-ir dlto dlink-time-opt ",
                  "remove it: rooftune chooses the compiler's output"},
};

std::string read_flag(const Node& node) {
  std::string flag = node.text();
  const std::size_t start = flag.find_first_not_of("- ");
  if (start == std::string::npos) node.fail_expecting(R"(an option such as "--use_fast_math")");
  const std::string option = flag.starts_with("-I") ? "I" : flag.substr(start, flag.find_first_of("= ", start) - start);
  for (const auto& [options, advice] : reserved_flags) {
    if (options.find(formatted(" {} ", option)) != std::string_view::npos) {
      node.fail(R"("{}" cannot be a flag ({}))", flag, advice);
    }
  }
  return flag;
}

Path existing_path(const Node& node, const Spec& spec, std::filesystem::file_type type, std::string_view noun) {
  const Path path = spec.path.parent_path() / node.text();
  std::error_code error;
  if (std::filesystem::status(path, error).type() != type) {
    node.fail("there is no {} {} (paths are relative to the spec)", noun, path.string());
  }
  return std::filesystem::canonical(path);
}

/// `-DNAME=1` and `-DNAME` give "NAME", and `-std=c++20` gives "std": what a later flag would set again.
std::string setting_of(const std::string& flag) {
  const std::size_t start = flag.starts_with("-D") || flag.starts_with("-U") ? 2 : flag.find_first_not_of('-');
  return flag.substr(start, flag.find_first_of("=(", start) - start);
}

/// What the spec sets itself, the build does not.
void read_build(const Node& node, Spec& spec) {
  CompilerOptions options;
  const Path database = find_build(spec.path.parent_path() / node.text(), spec.path);
  try {
    spec.compile_commands = std::filesystem::canonical(database_file(database));
    options = options_from_build(spec.compile_commands, spec.source, spec.compiler);
  } catch (const InputError& error) {
    node.fail("{}", error.what());
  }
  if (!options.doubt.empty()) spec.notes.push_back(formatted("{}: {}", node.origin(), options.doubt));
  std::set<std::string> own;
  for (const std::string& flag : spec.flags) own.insert(setting_of(flag));
  for (const Knob& knob : spec.knobs) own.insert(knob.macro);
  for (const auto& [macro, value] : spec.defines) own.insert(macro);
  std::erase_if(options.flags, [&](const std::string& flag) { return own.contains(setting_of(flag)); });
  spec.flags.insert(spec.flags.begin(), options.flags.begin(), options.flags.end());
  spec.build_include_dirs = std::move(options.include_dirs);
}

}  // namespace

Path read_source(const Node& node, const Spec& spec) {
  return existing_path(node, spec, std::filesystem::file_type::regular, "file");
}

void read_compilation(const Node& root, Spec& spec) {
  if (const auto compiler = root.find("compiler")) spec.compiler = compiler->named<CompilerKind>();
  for (const Node& folder : root.items_of("include_dirs")) {
    spec.include_dirs.push_back(existing_path(folder, spec, std::filesystem::file_type::directory, "folder"));
  }
  for (const Node& flag : root.items_of("flags")) spec.flags.push_back(read_flag(flag));
  if (const auto build = root.find("compile_commands")) read_build(*build, spec);
}

}  // namespace rooftune::reader
