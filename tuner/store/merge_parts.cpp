#include "tuner/store/merge_parts.h"

#include <unistd.h>

#include <algorithm>

#include "tuner/store/document.h"
#include "tuner/store/folders.h"

namespace rooftune {
namespace {

auto first_difference(const Standing& first, const Standing& second) {
  return std::ranges::mismatch(first.costs, second.costs, {}, &Standing::Cost::amount, &Standing::Cost::amount);
}

}  // namespace

Merger::Merger(const MergeJudge& judge)
    : judge_(&judge), removal_([this] {
        for (const Path& folder : new_folders_) rmdir(folder.c_str());
      }) {}

void Merger::note_new_folders(const Path& folder) {
  for (Path path = std::filesystem::absolute(folder); !is_present(path); path = path.parent_path()) {
    new_folders_.insert(path);
  }
}

void Merger::lock(const Path& folder) {
  note_new_folders(folder);
  folders_.emplace_back(folder);
}

void Merger::stage(const Path& path, const std::function<bool(const Replacement&)>& write) {
  note_new_folders(path.parent_path());
  remove_drafts(path);
  if (write(staged_.emplace_back(path))) {
    staged_.back().finish();
    report_.written.push_back(path);
  } else {
    staged_.pop_back();
  }
}

void Merger::stage_text(const Path& path, const std::string& text) {
  if (has_text(path, text)) return;
  stage(path, [&](const Replacement& file) {
    file.write(text);
    return true;
  });
}

void Merger::commit() {
  for (Replacement& file : staged_) file.commit();
}

/// A store that was copied from another machine has left its project behind, and one that was not leads to that
/// machine's copy. So the path as it is written comes first, and is read from the destination.
std::string Merger::spec_after_move(const Subject& subject, const Path& from, const Path& to) const {
  std::string beside = spec_in_memory(spec_in_file(subject.spec, from), to);
  if (beside == subject.spec || judge_->is_spec_of(beside, subject.kernel)) return beside;
  return judge_->is_spec_of(subject.spec, subject.kernel) ? subject.spec : beside;
}

bool is_better(const Standing& first, const Standing& second) {
  const auto [own, other] = first_difference(first, second);
  return own == first.costs.end() ? first.text < second.text : own->amount < other->amount;
}

std::string rule_between(const Standing& kept, const Standing& other) {
  const auto cost = first_difference(kept, other).in1;
  return cost == kept.costs.end() ? "nothing else tells them apart, and its text sorts first" : cost->rule;
}

}  // namespace rooftune
