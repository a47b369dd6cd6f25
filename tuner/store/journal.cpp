#include "tuner/store/journal.h"

#include <algorithm>
#include <utility>

#include "tuner/store/document.h"
#include "tuner/store/folders.h"
#include "tuner/store/locks.h"
#include "tuner/support/hash.h"

namespace rooftune {

std::vector<Path> list_journals(const Shelf& shelf) {
  std::vector<Path> journals = folder_entries(journal_folder(shelf));
  std::erase_if(journals, [](const Path& path) { return path.extension() != ".jsonl"; });
  return journals;
}

Journal::Journal(const Shelf& shelf, const std::string& kernel, const std::string& problem)
    : path_(journal_folder(shelf) / formatted("{}.{}.jsonl", kernel, problem)) {
  check_name(kernel);
  check_name(problem);
  if (!is_present(path_)) {
    check_writable(path_);
    return;
  }
  file_.emplace(path_, JournalFile::Use::appending);
  Glancer glancer;
  file_->for_each_line([&](std::string_view line, Offset offset) {
    const std::optional<std::string_view> key = glancer.key_of(line);
    if (!key) return;
    const auto [number, is_new] = keys_.add(hash_of(*key));
    if (is_new) offsets_.push_back(offset);
    // Only a line that would hide another must be known to be sound.
    if (!is_new && glancer.glance_at(line) != nullptr) offsets_[number] = offset;
  });
  size_when_opened_ = file_->size();
}

std::optional<Journal::Offset> Journal::offset_of(std::string_view key) const {
  const std::optional<std::size_t> number = keys_.find(hash_of(key));
  return number ? std::optional(offsets_[*number]) : std::nullopt;
}

std::optional<JournalEntry> Journal::entry(std::string_view key) const {
  const std::optional<Offset> offset = offset_of(key);
  std::optional<JournalEntry> found = offset ? parse_entry(file_.value().line_at(*offset)) : std::nullopt;
  if (found && found->key != key) found.reset();
  return found;
}

std::optional<Trial> Journal::find(std::string_view key) const {
  std::optional<JournalEntry> found = entry(key);
  return found ? std::optional(std::move(found->trial)) : std::nullopt;
}

bool Journal::is_from_earlier_run(std::string_view key) const {
  return offset_of(key).value_or(size_when_opened_) < size_when_opened_;
}

void Journal::for_each(const std::function<void(const Glance&, Offset)>& visit, std::size_t part,
                       std::size_t parts) const {
  if (offsets_.empty()) return;
  const Offset part_bytes = (std::ranges::max(offsets_) / static_cast<Offset>(parts)) + 1;
  std::vector<Offset> wanted;
  std::ranges::copy_if(offsets_, std::back_inserter(wanted),
                       [&](Offset offset) { return std::cmp_equal(offset / part_bytes, part); });
  if (wanted.empty()) return;
  std::ranges::stable_sort(wanted);
  auto next = wanted.begin();
  Glancer glancer;
  const auto visit_if_wanted = [&](std::string_view line, Offset offset) {
    if (next == wanted.end() || *next != offset) return;
    ++next;
    if (const Glance* glance = glancer.glance_at(line)) visit(*glance, offset);
  };
  file_.value().for_each_line(visit_if_wanted, wanted.front(), wanted.back());
}

Trial Journal::trial_at(Offset offset) const {
  std::optional<JournalEntry> found = parse_entry(file_.value().line_at(offset));
  if (found) return std::move(found->trial);
  throw InputError("{}: the line at byte {} is damaged (delete it, or the file: neither loses a winner)",
                   path_.string(), offset);
}

void Journal::create() {
  {
    const FolderLock lock(path_.parent_path());
    const Path rules = path_.parent_path() / journal_rules_name;
    if (!is_present(rules)) update_file(rules, journal_rules);
    if (!is_present(path_)) update_file(path_, journal_stamp());
  }
  file_.emplace(path_, JournalFile::Use::appending);
}

Journal::Offset Journal::append(const std::string& key, const Trial& trial, const std::string& tag) {
  if (!file_) create();
  const Offset offset = file_.value().append(entry_line({.key = key, .tag = tag, .trial = trial}));
  const std::size_t number = keys_.add(hash_of(key)).first;
  offsets_.resize(keys_.size());
  offsets_[number] = offset;
  return offset;
}

}  // namespace rooftune
