// What the steps of a merge share.
#pragma once

#include <list>
#include <set>

#include "tuner/store/journal_file.h"
#include "tuner/store/locks.h"
#include "tuner/store/merge.h"
#include "tuner/support/replacement.h"

namespace rooftune {

/// A merge under way. Files change only in `commit`, and other writers are kept out until it is destroyed.
class Merger {
 public:
  explicit Merger(const MergeJudge& judge);

  [[nodiscard]] const MergeJudge& judge() const { return *judge_; }
  MergeReport& report() { return report_; }

  /// Before the destination's folder or journal is read.
  void lock(const Path& folder);
  const JournalFile& lock_journal(const Path& path) {
    return journals_.emplace_back(path, JournalFile::Use::replacing);
  }

  /// Has `write` make the file's new content, which is dropped if it returns false.
  void stage(const Path& path, const std::function<bool(const Replacement&)>& write);

  /// Unless the file has this text already.
  void stage_text(const Path& path, const std::string& text);

  void commit();

  /// Where a subject's spec is, for a subject that moves from one file to another.
  [[nodiscard]] std::string spec_after_move(const Subject& subject, const Path& from, const Path& to) const;

 private:
  void note_new_folders(const Path& folder);

  const MergeJudge* judge_;
  MergeReport report_;
  std::set<Path, std::greater<>> new_folders_;
  Cleanup removal_;  ///< of those, if they have stayed empty
  std::list<FolderLock> folders_;
  std::list<JournalFile> journals_;
  std::list<Replacement> staged_;
};

/// The shelves of one model and origin, the destination's own among them, and the one that they become.
struct Joining {
  std::vector<Shelf> shelves;
  Shelf target;
};

void join_results(const Joining& joining, Merger& merger);
void join_journals(const Joining& joining, Merger& merger);
void join_recordings(const Joining& joining, Merger& merger);

/// A version's place in a total order: the lowest is kept.
struct Standing {
  struct Cost {
    double amount = 0;
    const char* rule = "";  ///< what it means to have less
  };
  std::vector<Cost> costs;  ///< the weightiest first
  std::string text;         ///< all of the version
};

bool is_better(const Standing& first, const Standing& second);
std::string rule_between(const Standing& kept, const Standing& other);

}  // namespace rooftune
