// Finished trials, appended as they arrive, so that no configuration is measured twice. Memory holds only an index.
#pragma once

#include "tuner/store/journal_file.h"
#include "tuner/store/journal_line.h"
#include "tuner/store/store.h"
#include "tuner/support/hash_index.h"

namespace rooftune {

inline Path journal_folder(const Shelf& shelf) { return shelf.folder / "journal"; }

/// The shelf's journals, sorted.
std::vector<Path> list_journals(const Shelf& shelf);

/// A key's last sound line counts. Lines that other processes append meanwhile are not seen.
class Journal {
 public:
  using Offset = JournalFile::Offset;

  /// Opens the journal of one kernel and problem. Writes nothing, but throws an InputError if it could not.
  Journal(const Shelf& shelf, const std::string& kernel, const std::string& problem);

  [[nodiscard]] std::optional<JournalEntry> entry(std::string_view key) const;
  [[nodiscard]] std::optional<Trial> find(std::string_view key) const;

  /// Whether the key's line was there when the journal was opened.
  [[nodiscard]] bool is_from_earlier_run(std::string_view key) const;

  /// The number of keys.
  [[nodiscard]] std::size_t size() const { return offsets_.size(); }

  /// Visits each key's line, in the order that they were appended; or one of several equal parts of them, which may
  /// each have a thread.
  void for_each(const std::function<void(const Glance&, Offset)>& visit, std::size_t part = 0,
                std::size_t parts = 1) const;

  /// The trial of a line that `for_each` or `append` gave.
  [[nodiscard]] Trial trial_at(Offset offset) const;

  /// The trial has reached the operating system when this returns.
  Offset append(const std::string& key, const Trial& trial, const std::string& tag = "");

 private:
  [[nodiscard]] std::optional<Offset> offset_of(std::string_view key) const;
  void create();

  Path path_;
  std::optional<JournalFile> file_;
  Offset size_when_opened_ = 0;
  HashIndex keys_;
  std::vector<Offset> offsets_;  ///< by the key's number
};

}  // namespace rooftune
