// Joining recordings. None is dropped: of several with one name, all but one get their digest in their names.
#include <algorithm>

#include "tuner/store/document.h"
#include "tuner/store/folders.h"
#include "tuner/store/merge_parts.h"
#include "tuner/store/recording.h"
#include "tuner/support/hash.h"
#include "tuner/support/input.h"
#include "tuner/support/limits.h"

namespace rooftune {
namespace {

struct Found {
  Path file;
  std::string bytes;  ///< as the destination is to have them
};

/// Those of one name, by their marks.
using Namesakes = std::map<std::string, Found>;

Path recordings_folder(const Shelf& shelf) { return shelf.folder / "recordings"; }

bool is_recording(const Path& file) { return file.extension() == ".json" || file.string().ends_with(".json.gz"); }

/// The start of a name. It leaves out the specs' paths, which may change with each merge.
std::string mark_of(Recording recording, const std::string& bytes) {
  constexpr std::size_t digits = 16;
  const bool is_own = !recording.sweeps.empty() && !is_foreign(recording.sweeps.front().subject);
  for (Sweep& sweep : recording.sweeps) sweep.subject.spec.clear();
  // What rooftune reads of another tool's file is not all of it.
  return digest({is_own ? recording_bytes(recording, "plain.json") : bytes}).substr(0, digits) + "-";
}

void add_recording(const Path& file, const Path& target_folder, const Merger& merger,
                   std::map<std::string, Namesakes>& by_name) {
  Recording recording = read_recording(file);
  const Path target = target_folder / file.filename();
  bool has_other_paths = false;
  for (Sweep& sweep : recording.sweeps) {
    const std::string written = spec_in_file(sweep.subject.spec, file);
    sweep.subject.spec = merger.spec_after_move(sweep.subject, file, target);
    has_other_paths = has_other_paths || spec_in_file(sweep.subject.spec, target) != written;
  }
  Found found{file, has_other_paths ? recording_bytes(recording, target) : read_input(file, limits::recording_bytes)};
  const std::string mark = mark_of(std::move(recording), found.bytes);
  std::string name = file.filename();
  if (name.starts_with(mark)) name.erase(0, mark.size());
  const auto [known, is_new] = by_name[name].try_emplace(mark, found);
  if (!is_new && found.bytes < known->second.bytes) known->second = std::move(found);
}

void stage_recording(const Path& path, const std::string& bytes, Merger& merger) {
  ++merger.report().recordings;
  if (is_present(path) && read_input(path, limits::recording_bytes) == bytes) return;
  merger.stage(path, [&](const Replacement& file) {
    file.write(bytes);
    return true;
  });
}

}  // namespace

void join_recordings(const Joining& joining, Merger& merger) {
  const Path folder = recordings_folder(joining.target);
  std::map<std::string, Namesakes> by_name;
  for (const Shelf& shelf : joining.shelves) {
    for (const Path& file : folder_entries(recordings_folder(shelf))) {
      if (is_recording(file)) add_recording(file, folder, merger, by_name);
    }
  }
  for (const auto& [name, namesakes] : by_name) {
    const Found& first = namesakes.begin()->second;
    for (auto other = std::next(namesakes.begin()); other != namesakes.end(); ++other) {
      stage_recording(folder / (other->first + name), other->second.bytes, merger);
      merger.report().conflicts.push_back({.device = joining.target.folder.filename(),
                                           .what = "recordings/" + one_line(name),
                                           .differences = {Difference::recording},
                                           .kept = {first.file, "as " + one_line(name)},
                                           .other = {other->second.file, "as " + one_line(other->first + name)},
                                           .rule = "both stay, and the lower digest keeps the name"});
    }
    // Last, so that a file has its copy before it is replaced.
    stage_recording(folder / name, first.bytes, merger);
  }
}

}  // namespace rooftune
