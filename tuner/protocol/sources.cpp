#include "tuner/protocol/sources.h"

#include <algorithm>
#include <optional>
#include <sstream>

#include "tuner/support/hash.h"
#include "tuner/support/input.h"
#include "tuner/support/limits.h"
#include "tuner/support/text.h"

namespace rooftune {
namespace {

constexpr std::size_t none = std::string::npos;

/// The position of what follows `#include` on a line, or `none`.
std::size_t include_start(const std::string& line) {
  std::size_t position = 0;
  for (const std::string_view word : {"#", "include"}) {
    position = line.find_first_not_of(" \t", position);
    if (position == none || line.compare(position, word.size(), word) != 0) return none;
    position += word.size();
  }
  return line.find_first_not_of(" \t", position);
}

class Loader {
 public:
  Loader(Path root, std::vector<Path> include_dirs, const std::vector<Path>& build_dirs)
      : root_(std::move(root)), include_dirs_(std::move(include_dirs)) {
    for (const Path& folder : build_dirs) {
      std::error_code missing;
      const Path found = std::filesystem::canonical(folder, missing);
      if (missing) continue;
      build_dirs_.push_back(found);
      include_dirs_.push_back(found);
    }
  }

  Sources load(const Path& file, const std::string& text) {
    sources_.entry = add(file, text);
    for (const auto& [name, content] : sources_.files) sources_.digest = digest({sources_.digest, name, content});
    return std::move(sources_);
  }

 private:
  /// A path that does not depend on where the project or its build folder is.
  [[nodiscard]] std::string label_for(const Path& file) const {
    for (const Path& folder : build_dirs_) {
      const Path inside = file.lexically_relative(folder);
      if (*inside.begin() != "..") return inside;
    }
    return file.lexically_relative(root_);
  }

  /// One flat name a file, however it is spelled, so that `#pragma once` works.
  [[nodiscard]] std::string name_for(const Path& file, const std::string& text) const {
    return "source_" + digest({label_for(file), text}).substr(0, 16) + ".h";
  }

  [[nodiscard]] std::optional<Path> resolve(const std::string& spelling, const Path& includer, bool quoted) const {
    std::vector<Path> folders = include_dirs_;
    if (quoted) folders.insert(folders.begin(), includer.parent_path());
    for (const Path& folder : folders) {
      std::error_code missing;
      if (std::filesystem::is_regular_file(folder / spelling, missing)) {
        return std::filesystem::canonical(folder / spelling);
      }
    }
    return std::nullopt;
  }

  /// Replaces the file name that opens at `start` if it is one of the user's files.
  void follow(std::string& line, std::size_t start, const Path& includer) {
    if (start == none || (line[start] != '"' && line[start] != '<')) return;
    const bool quoted = line[start] == '"';
    const std::size_t end = line.find(quoted ? '"' : '>', start + 1);
    if (end == none) return;
    const auto header = resolve(line.substr(start + 1, end - start - 1), includer, quoted);
    if (!header) return;
    const auto known = names_.find(*header);
    const std::string name =
        known != names_.end() ? known->second : add(*header, read_text(*header, limits::source_bytes));
    line.replace(start, end - start + 1, '"' + name + '"');
  }

  void follow_includes(std::string& line, const Path& includer) {
    follow(line, include_start(line), includer);
    constexpr std::string_view query = "__has_include";
    for (std::size_t found = line.find(query); found != none; found = line.find(query, found + 1)) {
      follow(line, line.find_first_not_of(" \t(", found + query.size()), includer);
    }
  }

  std::string add(const Path& file, const std::string& text) {
    std::string name = names_[file] = name_for(file, text);
    sources_.paths.push_back(file.string());
    std::string& content = sources_.files[name];
    content = formatted("#line 1 {}\n", string_literal(label_for(file)));
    std::istringstream lines(text);
    for (std::string line; std::getline(lines, line);) {
      follow_includes(line, file);
      content += line + '\n';
    }
    return name;
  }

  Path root_;
  std::vector<Path> include_dirs_;
  std::vector<Path> build_dirs_;
  std::map<Path, std::string> names_;
  Sources sources_;
};

}  // namespace

Sources load_sources(const Path& file, const std::vector<Path>& include_dirs, const std::vector<Path>& build_dirs) {
  const std::string text = read_text(file, limits::source_bytes);
  const Path canonical = std::filesystem::canonical(file);
  return Loader(canonical.parent_path(), include_dirs, build_dirs).load(canonical, text);
}

Sources generated_sources(const std::string& text) {
  const Path kernels = std::filesystem::canonical(installed_data() / "kernels");
  return Loader(kernels, {}, {}).load(kernels / "generated", text);
}

std::set<std::string_view> identifiers_in(const Sources& sources) {
  std::set<std::string_view> identifiers;
  for (const auto& [name, text] : sources.files) collect_identifiers(text, identifiers);
  return identifiers;
}

Assignment named_knobs(const Plan& plan, const std::set<std::string_view>& identifiers) {
  std::set<std::string_view> in_macros;
  for (const auto& [name, value] : plan.macros) collect_identifiers(value, in_macros);
  Assignment named = plan.knobs;
  std::erase_if(named, [&](const auto& knob) {
    return !(identifiers.contains(knob.first) || in_macros.contains(knob.first)) || plan.macros.contains(knob.first);
  });
  return named;
}

Plan with_known_constants(Plan plan, const Sources& sources) {
  if (plan.constants.empty()) return plan;
  const std::set<std::string_view> known = identifiers_in(sources);
  std::erase_if(plan.constants, [&](const Constant& constant) {
    std::set<std::string_view> words;
    collect_identifiers(constant.symbol, words);
    return !std::ranges::includes(known, words);
  });
  return plan;
}

}  // namespace rooftune
