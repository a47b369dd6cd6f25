// The fills of a spec's buffers, and its `data`.
#include "tuner/spec/planning_parts.h"
#include "tuner/spec/spec_reader.h"

namespace rooftune::reader {
namespace {

constexpr std::string_view same_data = "every configuration gets the same data";

FillSpec read_distribution(const Node& node, FillKind kind, const Names& names) {
  FillSpec fill{.kind = kind};
  for (const Node& item : node.items()) fill.parameters.push_back(names.expression(item, without_knobs(same_data)));
  if (fill.parameters.size() != 2) {
    node.fail("needs two numbers: {}", kind == FillKind::uniform ? "[low, high]" : "[mean, deviation]");
  }
  return fill;
}

FillSpec read_fill_object(const Node& node, const BufferSpec& buffer, const Names& names, const Spec& spec) {
  node.allow_keys({"uniform", "normal", "expression", "file", "launch", "source"});
  const auto launch = node.find("launch");
  const auto source = node.find("source");
  if (node.members().size() != (source ? 2 : 1) || (source && !launch)) {
    node.fail(R"(needs exactly one of "uniform", "normal", "expression", "file" and "launch" (with its "source"))");
  }
  if (launch) {
    return {.kind = FillKind::launch,
            .launch = read_launch(*launch, names, without_knobs(same_data, {"seed"})),
            .source = source ? read_source(*source, spec) : spec.reference.source};
  }
  if (const auto file = node.find("file")) return {.kind = FillKind::file, .file = read_file_name(*file, names)};
  if (const auto element = node.find("expression")) {
    const Visibility visible = without_knobs(same_data, planner::fill_variables(buffer.shape.size()));
    return {.kind = FillKind::expression, .element = names.expression(*element, visible)};
  }
  if (const auto range = node.find("uniform")) return read_distribution(*range, FillKind::uniform, names);
  return read_distribution(node.at("normal"), FillKind::normal, names);
}

/// Whether `node` is a word that is not a name of the spec's, so that it can only be a distribution's.
bool is_word(const Node& node, const Names& names) {
  if (!node.is_text()) return false;
  const std::string text = node.text();
  return text == "uniform" || text == "normal" || (is_identifier(text) && !names.contains(text));
}

FillSpec read_fill(const Node& node, const BufferSpec& buffer, const Names& names, const Spec& spec) {
  if (node.is_object()) return read_fill_object(node, buffer, names, spec);
  if (!is_word(node, names)) {
    return {.kind = FillKind::constant, .parameters = {names.expression(node, without_knobs(same_data))}};
  }
  if (node.text() == "uniform") return {.kind = FillKind::uniform};
  if (node.text() == "normal") return {.kind = FillKind::normal};
  node.fail_expecting(R"("uniform", "normal", a number, or an object such as {"file": "input.npy"})");
}

void read_own_fill(const Node& node, BufferSpec& buffer, const Names& names, const Spec& spec) {
  if (is_input(buffer.access)) {
    buffer.fill = read_fill(node, buffer, names, spec);
  } else if (buffer.access == Access::scratch) {
    if (node.is_object() || is_word(node, names)) node.fail_expecting("a number, the only fill of a scratch buffer");
    buffer.initial_value = names.expression(node, without_knobs(same_data));
  } else {
    node.fail(R"(a "write" buffer is not filled (use "clear": true to zero it, or make it "read_write"))");
  }
}

DataSetSpec read_data_set(const Node& node, const Names& names, const Spec& spec) {
  if (node.key().empty() || node.key() != one_line(node.key())) node.fail("a data set needs a printable name");
  DataSetSpec set{.name = node.key()};
  for (const Node& fill : node.members()) {
    require_buffer(fill, fill.key(), spec, is_input, "an input");
    set.fills.emplace(fill.key(), read_fill(fill, *find_named(spec.buffers, fill.key()), names, spec));
  }
  return set;
}

}  // namespace

TextTemplate read_file_name(const Node& node, const Names& names) {
  return names.text(node, without_knobs(same_data, {"data"}));
}

void read_fills(const Node& root, const Names& names, Spec& spec) {
  const Node buffers = root.at("buffers");
  for (BufferSpec& buffer : spec.buffers) {
    if (const auto fill = buffers.at(buffer.name).find("fill")) read_own_fill(*fill, buffer, names, spec);
  }
  for (const Node& set : root.members_of("data")) spec.data.push_back(read_data_set(set, names, spec));
}

}  // namespace rooftune::reader
