#include "tuner/tuning/catalog.h"

#include <algorithm>

#include "tuner/support/errors.h"
#include "tuner/support/hash.h"
#include "tuner/support/log.h"

namespace rooftune {
namespace {

namespace fs = std::filesystem;

Path builtin_path(const std::string& name) { return installed_data() / "kernels" / name / (name + ".json"); }

std::set<Path> source_files(const Spec& spec) {
  std::set<Path> files{spec.source, spec.reference.source};
  for (const BufferSpec& buffer : spec.buffers) files.insert(buffer.fill.source);
  for (const DataSetSpec& data : spec.data) {
    for (const auto& [buffer, fill] : data.fills) files.insert(fill.source);
  }
  files.erase(Path());
  return files;
}

Sources snapshot(const Path& file, const Spec& spec) {
  Sources sources = load_sources(file, spec.include_dirs, spec.build_include_dirs);
  if (spec.prologue.empty()) return sources;
  sources.files.at(sources.entry).insert(0, spec.prologue);
  sources.digest = digest({spec.prologue, sources.digest});
  return sources;
}

Path locate(const std::string& kernel) {
  std::error_code missing;
  if (is_identifier(kernel) && fs::exists(builtin_path(kernel), missing)) return fs::canonical(builtin_path(kernel));
  if (is_identifier(kernel) && !fs::exists(kernel, missing)) {
    throw InputError("\"{}\" is neither a built-in kernel nor a spec file{}", kernel,
                     suggestion(kernel, builtin_names()));
  }
  return kernel;
}

}  // namespace

std::vector<std::string> builtin_names() {
  std::vector<std::string> names;
  for (const fs::directory_entry& folder : fs::directory_iterator(installed_data() / "kernels")) {
    const std::string name = folder.path().filename();
    if (folder.is_directory() && fs::exists(builtin_path(name))) names.push_back(name);
  }
  std::ranges::sort(names);
  return names;
}

const LoadedSpec& Catalog::load(const std::string& kernel) {
  const Path path = locate(kernel);
  std::error_code missing;
  const Path identity = fs::weakly_canonical(fs::absolute(path, missing), missing);
  if (const auto known = specs_.find(identity); known != specs_.end()) return known->second;

  LoadedSpec loaded{.spec = read_spec(path)};
  loaded.digest = loaded.spec.digest;
  const bool is_builtin = fs::equivalent(path, builtin_path(loaded.spec.name), missing);
  loaded.location = is_builtin ? loaded.spec.name : loaded.spec.path.string();
  if (need_ == Need::code) {
    if (!loaded.spec.obstacle.empty()) throw InputError("{}", loaded.spec.obstacle);
    for (const Path& file : source_files(loaded.spec)) loaded.sources[file] = snapshot(file, loaded.spec);
  }
  for (const std::string& note : loaded.spec.notes) log_note(note);
  return specs_.emplace(identity, std::move(loaded)).first->second;
}

std::vector<const LoadedSpec*> Catalog::load_all(const std::vector<std::string>& kernels) {
  std::vector<const LoadedSpec*> all;
  for (const std::string& kernel : kernels.empty() ? builtin_names() : kernels) {
    const LoadedSpec& loaded = load(kernel);
    const auto namesake = std::ranges::find(all, loaded.spec.name, [](const auto* other) { return other->spec.name; });
    if (namesake == all.end()) {
      all.push_back(&loaded);
    } else if (*namesake != &loaded) {
      throw InputError("{}: name: {} is called \"{}\" too (rename one of them)", loaded.spec.label,
                       (*namesake)->spec.label, loaded.spec.name);
    }
  }
  return all;
}

}  // namespace rooftune
