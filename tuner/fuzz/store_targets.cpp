#include "tuner/fuzz/targets.h"
#include "tuner/store/journal.h"
#include "tuner/store/recording.h"
#include "tuner/store/runners_up.h"

namespace rooftune::fuzz {
namespace {

/// The folder two levels above the file: the shelf of a journal or winners file, and the store of a profile.
Path folder_with(const Path& name, std::string_view bytes) {
  return scratch_file(name, bytes).parent_path().parent_path();
}

}  // namespace

void recording(std::string_view bytes) { read_recording(scratch_file("recording.json", bytes)); }

void journal(std::string_view bytes) {
  const Journal trials({.folder = folder_with("shelf/journal/kernel.problem.jsonl", bytes)}, "kernel", "problem");
  trials.for_each([&](const Glance& glance, Journal::Offset /*offset*/) { std::ignore = trials.find(glance.key); });
}

void winners(std::string_view bytes) {
  for (const Result& result : load_results({.folder = folder_with("shelf/winners/kernel.json", bytes)}, "kernel")) {
    unpack_runners_up(result.runners_up);
  }
}

void profile(std::string_view bytes) { list_shelves(folder_with("store/device/profile.json", bytes)); }

}  // namespace rooftune::fuzz
