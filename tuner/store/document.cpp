#include "tuner/store/document.h"

#include "tuner/store/folders.h"
#include "tuner/support/input.h"

namespace rooftune {
namespace {

constexpr std::int64_t format_version = 1;

std::string json_text(const Json& node, int indent) {
  return node.dump(indent, ' ', false, Json::error_handler_t::replace) + "\n";
}

bool is_built_in(const std::string& spec) { return spec.find('/') == std::string::npos; }

/// With links resolved, so that ".." leads to the same place by whichever path the file is reached.
Path folder_of(const Path& file) {
  const Path folder = std::filesystem::absolute(file).parent_path();
  std::error_code error;
  const Path resolved = std::filesystem::weakly_canonical(folder, error);
  return error ? folder : resolved;
}

}  // namespace

Json format_stamp(std::string_view format) { return {{"format", format}, {"version", format_version}}; }

void refuse_newer(const Path& path, std::string_view text) {
  // The version comes last, so the files that this rooftune wrote need no parsing.
  if (text.ends_with(formatted("\n  \"version\": {}\n}}\n", format_version))) return;
  Json node;
  try {
    node = parse_json(text);
  } catch (const InputError&) {
    return;
  }
  const bool is_ours = node.contains("format") && node["format"].dump().starts_with("\"rooftune-");
  if (!is_ours || !node["version"].is_number() || node["version"] <= format_version) return;
  reading_stored(path, [&] { check_stamp(node, node["format"].get<std::string>()); });
}

Json parse_json(std::string_view text) {
  check_nesting(text);
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    throw InputError("{}", json_reason(error));
  }
}

void check_stamp(const Json& node, std::string_view format) {
  if (!node.contains("format") || node.at("format") != format) {
    throw InputError(R"(rooftune did not write this file (its "format" is not "{}"))", format);
  }
  const auto version = value_at<std::int64_t>(node, "version");
  if (version != format_version) {
    throw InputError("it has version {} and this rooftune reads version {}{}", version, format_version,
                     version > format_version ? ", so it needs a newer rooftune" : "");
  }
}

std::string indented_json(const Json& node) { return json_text(node, 2); }

std::string json_line(const Json& node) { return json_text(node, -1); }

bool is_consistent(const Trial& trial) {
  if (trial.outcome != Outcome::correct) return !trial.timing;
  return trial.timing && trial.timing->seconds > 0;
}

void check_trial(const Trial& trial) {
  if (is_consistent(trial)) return;
  throw InputError("the trial of {} is \"{}\" but has {} time", to_text(trial.configuration), name_of(trial.outcome),
                   trial.outcome == Outcome::correct ? "no" : "a");
}

void check_name(const std::string& name) {
  if (is_identifier(name)) return;
  throw InputError("\"{}\" cannot name a kernel or problem: use letters, digits and underscores", one_line(name));
}

std::string spec_in_file(const std::string& spec, const Path& file) {
  if (is_built_in(spec)) return spec;
  const std::string relative = std::filesystem::absolute(spec).lexically_normal().lexically_relative(folder_of(file));
  return relative.starts_with("../") ? relative : "./" + relative;
}

std::string spec_in_memory(const std::string& spec, const Path& file) {
  return is_built_in(spec) ? spec : (folder_of(file) / spec).lexically_normal().string();
}

}  // namespace rooftune
