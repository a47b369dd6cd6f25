// The draft as a spec with comments. Each comment that starts with "guess:" is for the user to check.
#include <algorithm>
#include <array>

#include "tuner/draft/draft.h"

namespace rooftune::drafting {
namespace {

/// On one line, with spaces.
std::string text_of(const Json& value) {
  if (!value.is_structured()) return value.dump(-1, ' ', false, Json::error_handler_t::replace);
  std::vector<std::string> parts;
  for (const auto& [key, item] : value.items()) {
    parts.push_back(value.is_object() ? formatted("{}: {}", text_of(key), text_of(item)) : text_of(item));
  }
  return value.is_object() ? "{" + join(parts, ", ") + "}" : "[" + join(parts, ", ") + "]";
}

std::string guess_line(const std::string& guess, std::string_view indent = "    ") {
  return formatted("{}// guess: {}\n", indent, one_line(guess));
}

/// A list of expressions, with plain numbers as numbers.
std::string extents_text(const std::vector<std::string>& extents) {
  Json list = Json::array();
  for (const std::string& extent : extents) {
    list.push_back(extent.find_first_not_of("0123456789") == std::string::npos ? Json::parse(extent) : Json(extent));
  }
  return text_of(list);
}

std::string extents_text(const std::vector<Term>& terms) {
  std::vector<std::string> extents;
  std::ranges::transform(terms, std::back_inserter(extents), expression_of);
  return extents_text(extents);
}

/// `brackets` is "[]" or "{}".
std::string section(std::string_view key, std::string_view brackets, const std::vector<std::string>& items) {
  return formatted("  \"{}\": {}\n{}\n  {}", key, brackets[0], join(items, ",\n"), brackets[1]);
}

/// Small enough for any GPU's memory and for a quick tune, and large enough to fill the GPU.
std::int64_t large_size(const Draft& draft) {
  constexpr std::array by_memory{1 << 24, 1 << 24, 4096, 256, 64, 16};
  constexpr std::array by_work{1 << 24, 1 << 24, 4096, 1024, 128, 32};
  std::size_t rank = 0;
  for (const DraftBuffer& buffer : draft.buffers) {
    const auto is_size = [&](const std::string& name) { return contains(draft.sizes, name); };
    rank = std::max<std::size_t>(rank, std::ranges::count_if(product_of(buffer.shape).above, is_size));
  }
  const std::size_t last = by_work.size() - 1;
  return std::min(by_memory.at(std::min(rank, last)), by_work.at(std::min<std::size_t>(draft.work_rank, last)));
}

std::string problem_line(const Draft& draft, const std::string& label, std::int64_t size, const std::string& type) {
  std::string line = formatted(R"(    {{"name": "{}{}")", label, draft.types.size() > 1 ? "_" + type : "");
  for (const std::string& field : draft.sizes) line += formatted(", \"{}\": {}", field, size);
  for (const auto& [field, value] : draft.small_fields) line += formatted(", \"{}\": {}", field, to_text(value));
  return line + (type.empty() ? "}" : formatted(R"(, "type": "{}"}})", type));
}

std::string problems_text(const Draft& draft) {
  const std::int64_t large = large_size(draft);
  std::vector<std::string> lines;
  for (const std::string& type : draft.types.empty() ? std::vector<std::string>{""} : draft.types) {
    lines.push_back(problem_line(draft, "large", large, type));
    if (!draft.sizes.empty()) lines.push_back(problem_line(draft, "small", large / (large > 4096 ? 16 : 4), type));
  }
  return guess_line("every value here; list the sizes and types that you run", "  ") + section("problems", "[]", lines);
}

std::string knob_text(const DraftKnob& knob) {
  std::string members = "\"values\": " + text_of(knob.choice.values);
  if (!knob.choice.role.empty()) members += formatted(R"(, "role": "{}")", knob.choice.role);
  if (!knob.macro.empty())
    members += ", \"macro\": " + text_of(knob.macro == knob.name ? Json(true) : Json(knob.macro));
  return guess_line(knob.guess) + formatted("    \"{}\": {{{}}}", knob.name, members);
}

std::string buffer_text(const DraftBuffer& buffer) {
  const Access access = access_of(buffer);
  std::string guess = buffer.is_shape_known ? "the shape" : "the shape, which no subscript shows";
  std::string members = formatted(R"("type": "{}", "shape": {}, "access": "{}")", buffer.type,
                                  extents_text(buffer.shape), name_of(access));
  if (access != Access::read) guess += "; the access";
  if (buffer.is_floating && (access == Access::read || access == Access::read_write)) {
    guess += "; the data";
    members += R"(, "fill": {"uniform": [0, 1]})";
  }
  if (buffer.is_accumulated && !buffer.needs_data) members += R"(, "clear": true)";
  if (buffer.is_accumulated && buffer.is_floating && access != Access::scratch) {
    guess += "; the tolerance, since atomics add in any order";
    members += R"(, "tolerance": {"relative": 0.01})";
  }
  return guess_line(guess) + formatted("    \"{}\": {{{}}}", buffer.name, members);
}

std::string launch_text(const DraftLaunch& launch) {
  std::string text = formatted("    {{\n      \"kernel\": {},\n", text_of(launch.kernel));
  for (const std::string& guess : launch.guesses) text += guess_line(guess, "      ");
  text +=
      formatted("      \"block\": {},\n      \"grid\": {},\n", extents_text(launch.block), extents_text(launch.grid));
  if (!launch.shared_bytes.empty()) text += formatted("      \"shared\": {},\n", text_of(launch.shared_bytes));
  return text + formatted("      \"args\": {}\n    }}", text_of(launch.arguments));
}

template <class Items, class Text>
std::vector<std::string> texts_of(const Items& items, Text text) {
  std::vector<std::string> texts;
  std::ranges::transform(items, std::back_inserter(texts), text);
  return texts;
}

std::vector<std::string> code_members(const Draft& draft, const Path& folder) {
  const auto relative = [&](const Path& path) { return std::filesystem::relative(path, folder).string(); };
  std::vector<std::string> members{"  \"name\": " + text_of(draft.name),
                                   "  \"source\": " + text_of(relative(draft.source))};
  if (draft.compiler == CompilerKind::nvcc) {
    members.emplace_back("  // NVRTC, which is faster, cannot compile this source.\n  \"compiler\": \"nvcc\"");
  }
  const std::vector<Path>& include_dirs = draft.options.include_dirs;
  const std::vector<std::string>& flags = draft.options.flags;
  if (!include_dirs.empty()) members.push_back("  \"include_dirs\": " + text_of(texts_of(include_dirs, relative)));
  if (!flags.empty()) {
    members.push_back(formatted("  // As the build has them for {}.\n  \"flags\": {}",
                                one_line(relative(draft.options.compiled_file)), text_of(flags)));
  }
  return members;
}

}  // namespace

std::string spec_text(const Draft& draft, const Path& folder) {
  std::vector<std::string> members = code_members(draft, folder);
  members.push_back(problems_text(draft));
  if (!draft.knobs.empty()) {
    members.push_back("  // The first value is the default.\n" +
                      section("knobs", "{}", texts_of(draft.knobs, knob_text)));
  }
  if (!draft.conditions.empty()) members.push_back("  \"where\": " + text_of(draft.conditions));
  members.push_back(section("buffers", "{}", texts_of(draft.buffers, buffer_text)));
  for (const auto& [key, views] : {std::pair("textures", &draft.textures), std::pair("surfaces", &draft.surfaces),
                                   std::pair("constants", &draft.constants)}) {
    if (views->empty()) continue;
    members.push_back(guess_line("what they hold", "  ") + formatted("  \"{}\": {}", key, text_of(*views)));
  }
  const std::string order = "the kernels are passes, in this order, and share the buffers whose names are the same";
  members.push_back((draft.launches.size() > 1 ? guess_line(order, "  ") : "") +
                    section("launches", "[]", texts_of(draft.launches, launch_text)));

  std::string text =
      "// Drafted by `rooftune init`. The types come from the compiler; check each guess.\n"
      "// Add a \"reference\" to verify winners. Without one they are only compared with the default.\n";
  for (const std::string& note : draft.notes) text += formatted("// Note: {}\n", one_line(note));
  return text + "{\n" + join(members, ",\n") + "\n}\n";
}

}  // namespace rooftune::drafting
