// A journal as a file of lines, of any size, which several processes may append to at once.
#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "tuner/support/files.h"
#include "tuner/support/stopwatch.h"

namespace rooftune {

/// The first line of every journal.
std::string journal_stamp();

/// Throws an InputError if a journal's first line shows that a newer rooftune wrote it.
void refuse_newer_journal(const Path& path);

/// The file beside the journals that keeps them out of git, and its text.
constexpr const char* journal_rules_name = ".gitignore";
constexpr const char* journal_rules = "*\n";

class JournalFile {
 public:
  /// Where a line starts.
  using Offset = std::int64_t;

  enum class Use : std::uint8_t {
    reading,
    appending,  ///< waits while the file is being replaced
    replacing,  ///< fails if it is open for appending
  };

  /// Throws an InputError if the file does not allow that use, or is no journal of this version.
  JournalFile(Path path, Use use);

  [[nodiscard]] const Path& path() const { return path_; }
  [[nodiscard]] Offset size() const;

  /// Visits the lines after the stamp that start from `first` to `last`, without their newlines. Passes over any that
  /// is longer than the limit.
  void for_each_line(const std::function<void(std::string_view, Offset)>& visit, Offset first = 0,
                     Offset last = INT64_MAX) const;

  [[nodiscard]] std::string line_at(Offset offset) const;

  /// The line, which has its newline, has reached the operating system when this returns.
  Offset append(const std::string& line);

 private:
  /// What must precede a new line, since a writer may have been killed at any byte.
  [[nodiscard]] std::string repair() const;

  Path path_;
  Descriptor file_;
  Stopwatch since_sync_;
};

}  // namespace rooftune
