// The top level of a spec.
#include <algorithm>

#include "tuner/spec/field_roles.h"
#include "tuner/spec/t1_reader.h"
#include "tuner/support/hash.h"
#include "tuner/support/input.h"
#include "tuner/support/limits.h"

namespace rooftune {
namespace reader {
namespace {

/// Reads the spec's own file or one that it includes, and adds the text to its digest.
Document read_document(const Path& path, Spec& spec) {
  const std::string text = read_text(path, limits::spec_bytes);
  spec.digest = spec.digest.empty() ? digest({text}) : digest({spec.digest, text});
  return parse_document(text, one_line(path.string()));
}

/// Puts the `let` and `buffers` of the files that the spec includes before its own.
void merge_includes(Document& document, Spec& spec) {
  Document merged = Document::object();
  const auto add_members = [&](const Document& from, const Node& root) {
    for (const char* key : {"let", "buffers"}) {
      for (const Node& member : root.members_of(key)) {
        if (merged[key].contains(member.key())) member.fail("an included file has it already (remove one)");
        merged[key][member.key()] = from[key][member.key()];
      }
    }
  };
  const Node root(document, spec.label);
  for (const Node& file : root.items_of("include")) {
    const Path path = read_source(file, spec);
    const Document included = read_document(path, spec);
    const Node part(included, one_line(path.string()));
    part.allow_keys({"let", "buffers"});
    add_members(included, part);
  }
  add_members(document, root);
  document.update(merged);
}

void declare_names(const Node& root, Names& names) {
  for (const Node& knob : root.members_of("knobs")) names.declare(knob, NameKind::knob);
  for (const Node& buffer : root.members_of("buffers")) names.declare(buffer, NameKind::buffer);
  for (const Node& texture : root.members_of("textures")) names.declare(texture, NameKind::view);
  for (const Node& surface : root.members_of("surfaces")) names.declare(surface, NameKind::view);
  for (const Node& let : root.members_of("let"))
    names.declare(let, let.is_object() ? NameKind::structure : NameKind::let);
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
  root.allow_keys({"name",     "description", "source",    "include_dirs", "flags",    "defines",
                   "problems", "knobs",       "where",     "let",          "buffers",  "textures",
                   "surfaces", "constants",   "launches",  "setup",        "data",     "score",
                   "work",     "timeout",     "reference", "varying",      "compiler", "compile_commands",
                   "include",  "$schema"});
  spec.name = usable_name(root.at("name"), root.at("name").text());
  if (const auto description = root.find("description")) spec.description = description->text();
  if (const auto score = root.find("score")) spec.score = score->named<Score>();
  spec.source = read_source(root.at("source"), spec);

  Names names;
  read_problems(root, names, spec);
  declare_names(root, names);
  read_knobs(root, names, spec);
  read_compilation(root, spec);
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

}  // namespace reader

Spec read_spec(const Path& path) {
  Spec spec;
  spec.label = one_line(path.string());
  reader::Document document = reader::read_document(path, spec);
  spec.path = std::filesystem::canonical(std::filesystem::absolute(path).parent_path()) / path.filename();
  if (reader::is_t1(document)) {
    reader::read_t1(std::move(document), spec);
    return spec;
  }
  if (document.contains("include")) reader::merge_includes(document, spec);
  reader::read_root({document, spec.label}, spec);
  reader::name_launches(spec);
  reader::check_plans(spec);
  return spec;
}

}  // namespace rooftune
