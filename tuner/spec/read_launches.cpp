// A spec's `launches`, `setup`, `constants` and `reference`.
#include "tuner/spec/spec_reader.h"
#include "tuner/support/limits.h"

namespace rooftune::reader {
namespace {

constexpr std::size_t launch_extents = 3;

/// Flattens a scalar, struct or array whose path in its argument is `member`.
void add_operands(const Node& given, const std::string& member, const Names& names, const Visibility& visible,
                  ArgumentSpec& argument) {
  const Node& node = names.structure(given);
  if (argument.size() == limits::argument_scalars)
    given.fail("has more than {} scalars (pass a buffer)", limits::argument_scalars);
  if (node.is_object()) {
    for (const Node& part : node.members()) {
      add_operands(part, member + "." + usable_name(part, part.key()), names, visible, argument);
    }
  } else if (node.is_list()) {
    const std::vector<Node> items = node.items();
    for (std::size_t index = 0; index < items.size(); ++index) {
      add_operands(items[index], formatted("{}[{}]", member, index), names, visible, argument);
    }
  } else {
    argument.push_back({.member = member, .value = names.operand(node, visible)});
  }
}

std::vector<LaunchSpec> read_launches(const Node& list, const Names& names, const Visibility& visible) {
  const std::vector<Node> nodes = list.items();
  if (nodes.size() > limits::launches) list.fail("has more than {} launches (tune a part at a time)", limits::launches);
  std::vector<LaunchSpec> launches;
  launches.reserve(nodes.size());
  for (const Node& node : nodes) launches.push_back(read_launch(node, names, visible));
  if (launches.empty()) list.fail("is empty (list at least one launch)");
  return launches;
}

bool is_qualified_name(std::string_view name) {
  const std::size_t separator = name.rfind("::");
  if (separator == std::string_view::npos) return is_identifier(name);
  return is_identifier(name.substr(separator + 2)) && (separator == 0 || is_qualified_name(name.substr(0, separator)));
}

void read_expected_files(const Node& files, const Names& names, Spec& spec) {
  for (const Node& file : files.members()) {
    require_buffer(file, file.key(), spec, is_output, "an output");
    spec.reference.expected[file.key()] = {.kind = FillKind::file, .file = read_file_name(file, names)};
  }
  for (const BufferSpec& buffer : spec.buffers) {
    if (is_output(buffer.access) && !spec.reference.expected.contains(buffer.name)) {
      files.fail(R"(the output "{}" has no file (add one, or make it "scratch"))", buffer.name);
    }
  }
}

}  // namespace

LaunchSpec read_launch(const Node& node, const Names& names, const Visibility& visible) {
  node.allow_keys({"kernel", "grid", "block", "shared", "args", "when", "name"});
  LaunchSpec launch{.field = node.field()};
  if (const auto name = node.find("name")) launch.name = usable_name(*name, name->text());
  launch.kernel = names.text(node.at("kernel"), visible);
  launch.grid = names.extents(node.at("grid"), launch_extents, visible);
  launch.block = names.extents(node.at("block"), launch_extents, visible);
  launch.shared_bytes = names.expression(node.find("shared"), visible);
  launch.when = names.expression(node.find("when"), visible);
  for (const Node& argument : node.items_of("args")) {
    add_operands(argument, "", names, visible, launch.arguments.emplace_back());
  }
  return launch;
}

void read_constants(const Node& root, const Names& names, Spec& spec) {
  for (const Node& node : root.members_of("constants")) {
    if (!is_qualified_name(node.key())) node.fail("is not a symbol's name (such as taps or filters::taps)");
    ConstantSpec constant{.symbol = node.key()};
    add_operands(node, "", names, {}, constant.value);
    spec.constants.push_back(std::move(constant));
  }
}

void read_pipeline(const Node& root, const Names& names, Spec& spec) {
  if (const auto setup = root.find("setup")) {
    setup->allow_keys({"reuse", "launches"});
    spec.setup_reuse = names.expression(setup->at("reuse"), without_knobs("it is how often the application calls"));
    spec.setup = read_launches(setup->at("launches"), names, {});
  }
  spec.launches = read_launches(root.at("launches"), names, {});
}

void read_reference(const Node& root, const Names& names, Spec& spec) {
  spec.reference.source = spec.source;
  const auto node = root.find("reference");
  if (!node) return;
  node->allow_keys({"source", "launches", "clear", "files"});
  if (const auto files = node->find("files")) {
    if (node->members().size() > 1) node->fail(R"("files" goes with no other key (keep the files or the launches))");
    read_expected_files(*files, names, spec);
    return;
  }
  if (const auto source = node->find("source")) spec.reference.source = read_source(*source, spec);
  const Visibility visible = without_knobs("one reference serves every configuration");
  spec.reference.launches = read_launches(node->at("launches"), names, visible);
  for (const Node& buffer : node->items_of("clear")) {
    require_buffer(buffer, buffer.text(), spec, can_be_cleared, R"(a "write" or "scratch" one)");
    spec.reference.clear.push_back(buffer.text());
  }
}

}  // namespace rooftune::reader
