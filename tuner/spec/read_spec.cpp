// The top level of a spec.
#include <algorithm>
#include <array>
#include <system_error>

#include "tuner/spec/field_roles.h"
#include "tuner/spec/spec_reader.h"

namespace rooftune {
namespace reader {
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

void read_code(const Node& root, Spec& spec) {
  spec.source = read_source(root.at("source"), spec);
  for (const Node& folder : root.items_of("include_dirs")) {
    spec.include_dirs.push_back(existing_path(folder, spec, std::filesystem::file_type::directory, "folder"));
  }
  for (const Node& flag : root.items_of("flags")) spec.flags.push_back(read_flag(flag));
}

void declare_names(const Node& root, Names& names) {
  for (const Node& knob : root.members_of("knobs")) names.declare(knob, NameKind::knob);
  for (const Node& buffer : root.members_of("buffers")) names.declare(buffer, NameKind::buffer);
  for (const Node& texture : root.members_of("textures")) names.declare(texture, NameKind::view);
  for (const Node& surface : root.members_of("surfaces")) names.declare(surface, NameKind::view);
  for (const Node& let : root.members_of("let")) names.declare(let, NameKind::let);
  for (const Node& let : root.members_of("let")) names.define(let);
}

void read_work(const Node& root, const Names& names, Spec& spec) {
  const std::map<std::string, double Work::*> quantities{{"read_bytes", &Work::read_bytes},
                                                         {"write_bytes", &Work::write_bytes},
                                                         {"flops", &Work::flops},
                                                         {"fp64_flops", &Work::fp64_flops},
                                                         {"fp16_flops", &Work::fp16_flops},
                                                         {"special_functions", &Work::special_functions},
                                                         {"shared_bytes", &Work::shared_bytes},
                                                         {"shared_atomics", &Work::shared_atomics}};
  const auto work = root.find("work");
  if (!work) return;
  work->allow_keys(names_in(quantities));
  const Visibility visible = without_knobs("count only the work that no configuration can avoid");
  for (const Node& amount : work->members()) {
    spec.work.push_back({quantities.at(amount.key()), names.expression(amount, visible)});
  }
}

double read_timeout(const Node& node, const Names& names) {
  const double seconds = names.expression(node, only_constants("one limit serves every trial")).evaluate_number({});
  if (seconds <= 0) node.fail_expecting("a positive number of seconds");
  return seconds;
}

std::string read_varying(const Node& node, const Spec& spec) {
  std::string field = node.text();
  if (std::ranges::find(spec.field_names, field) == spec.field_names.end()) {
    node.fail_expecting("a field of the problems" + suggestion(field, spec.field_names));
  }
  if (!can_vary(spec, field)) node.fail_expecting("an integer field that does not reach the compiler");
  return field;
}

void read_root(const Node& root, Spec& spec) {
  root.allow_keys({"name",  "description", "source",  "include_dirs", "flags",     "defines",   "problems", "knobs",
                   "where", "let",         "buffers", "textures",     "surfaces",  "constants", "launches", "setup",
                   "data",  "score",       "work",    "timeout",      "reference", "varying"});
  spec.name = usable_name(root.at("name"), root.at("name").text());
  if (const auto description = root.find("description")) spec.description = description->text();
  if (const auto score = root.find("score")) spec.score = score->named<Score>();
  read_code(root, spec);

  Names names;
  read_problems(root, names, spec);
  declare_names(root, names);
  read_knobs(root, names, spec);
  read_buffers(root, names, spec);
  read_views(root, spec);
  read_constants(root, names, spec);
  read_pipeline(root, names, spec);
  read_reference(root, names, spec);
  read_fills(root, names, spec);
  read_work(root, names, spec);
  for (const Node& node : root.items_of("varying")) spec.varying.push_back(read_varying(node, spec));
  if (const auto timeout = root.find("timeout")) spec.timeout_seconds = read_timeout(*timeout, names);
}

}  // namespace

Path read_source(const Node& node, const Spec& spec) {
  return existing_path(node, spec, std::filesystem::file_type::regular, "file");
}

}  // namespace reader

Spec read_spec(const Path& path) {
  Spec spec;
  spec.label = one_line(path.string());
  const reader::Document document = reader::parse_document(read_file(path), spec.label);
  spec.path = std::filesystem::canonical(std::filesystem::absolute(path).parent_path()) / path.filename();
  reader::read_root({document, spec.label}, spec);
  reader::name_launches(spec);
  reader::check_plans(spec);
  return spec;
}

}  // namespace rooftune
