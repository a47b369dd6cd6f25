// Joining journals: one line for each key, sorted by key.
#include <algorithm>
#include <set>
#include <utility>

#include "tuner/store/document.h"
#include "tuner/store/folders.h"
#include "tuner/store/journal.h"
#include "tuner/store/merge_parts.h"
#include "tuner/store/wrong_answers.h"

namespace rooftune {
namespace {

/// Of two trials under one key, the earlier kind is kept. A wrong answer or a fault may come only now and then.
enum class Kind : std::uint8_t { misbehaved, correct, correct_on_shared_card, failed };

Kind kind_of(const Glance& trial) {
  if (is_wrong(trial.outcome) || trial.outcome == Outcome::faulted) return Kind::misbehaved;
  if (trial.outcome != Outcome::correct) return Kind::failed;
  return trial.card_was_shared ? Kind::correct_on_shared_card : Kind::correct;
}

struct KeyedLine {
  std::string key;
  const JournalFile* file = nullptr;
  JournalFile::Offset offset = 0;
  Kind kind = Kind::failed;
};

/// The last sound line of each key.
std::vector<KeyedLine> lines_that_count(const JournalFile& file) {
  std::vector<KeyedLine> lines;
  Glancer glancer;
  file.for_each_line([&](std::string_view line, JournalFile::Offset offset) {
    const Glance* glance = glancer.glance_at(line);
    if (glance != nullptr) lines.push_back({std::string(glance->key), &file, offset, kind_of(*glance)});
  });
  std::ranges::reverse(lines);
  std::ranges::stable_sort(lines, {}, &KeyedLine::key);
  lines.erase(std::ranges::unique(lines, {}, &KeyedLine::key).begin(), lines.end());
  return lines;
}

/// Of equal lines, that of the earliest file is kept.
std::vector<KeyedLine> best_lines(const std::vector<const JournalFile*>& files) {
  std::vector<KeyedLine> lines;
  for (const JournalFile* file : files) std::ranges::move(lines_that_count(*file), std::back_inserter(lines));
  std::ranges::stable_sort(lines, [](const KeyedLine& first, const KeyedLine& second) {
    if (first.key != second.key) return first.key < second.key;
    if (first.kind != second.kind) return first.kind < second.kind;
    return first.file->line_at(first.offset) < second.file->line_at(second.offset);
  });
  lines.erase(std::ranges::unique(lines, {}, &KeyedLine::key).begin(), lines.end());
  return lines;
}

/// Returns whether that differs from `old`, which may be null.
bool write_lines(const std::vector<KeyedLine>& lines, const JournalFile* old, const Replacement& file) {
  constexpr std::size_t bytes_per_write = std::size_t{1} << 20U;
  std::string chunk = journal_stamp();
  JournalFile::Offset size = std::ssize(chunk);
  bool differs = old == nullptr;
  for (const KeyedLine& line : lines) {
    differs = differs || line.file != old || line.offset != size;
    const std::string text = line.file->line_at(line.offset) + '\n';
    size += std::ssize(text);
    chunk += text;
    if (chunk.size() <= bytes_per_write) continue;
    file.write(chunk);
    chunk.clear();
  }
  file.write(chunk);
  return differs || size != old->size();
}

void join_journal(const Path& name, const Joining& joining, Merger& merger) {
  const Path target = journal_folder(joining.target) / name;
  const JournalFile* old = is_present(target) ? &merger.lock_journal(target) : nullptr;
  std::list<JournalFile> sources;
  std::vector<const JournalFile*> files;
  if (old != nullptr) files.push_back(old);
  for (const Shelf& shelf : joining.shelves) {
    const Path path = journal_folder(shelf) / name;
    if (path != target && is_present(path)) files.push_back(&sources.emplace_back(path, JournalFile::Use::reading));
  }
  const std::vector<KeyedLine> lines = best_lines(files);
  merger.report().trials += lines.size();
  merger.stage(target, [&](const Replacement& file) { return write_lines(lines, old, file); });
}

}  // namespace

void join_journals(const Joining& joining, Merger& merger) {
  std::set<Path> names;
  for (const Shelf& shelf : joining.shelves) {
    for (const Path& path : list_journals(shelf)) names.insert(path.filename());
  }
  if (names.empty()) return;
  merger.lock(journal_folder(joining.target));
  const Path rules = journal_folder(joining.target) / journal_rules_name;
  if (!is_present(rules)) merger.stage_text(rules, journal_rules);
  for (const Path& name : names) join_journal(name, joining, merger);
}

}  // namespace rooftune
