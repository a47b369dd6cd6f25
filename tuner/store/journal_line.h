// One line of a journal: written, read whole, or only glanced at.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "tuner/store/records.h"

namespace rooftune {

struct JournalEntry {
  std::string key;
  std::string tag;  ///< whatever its writer needs to recognise it by; may be empty
  Trial trial;
};

/// With its newline.
std::string entry_line(const JournalEntry& entry);

/// Nothing for a line that is cut off or damaged.
std::optional<JournalEntry> parse_entry(std::string_view line);

/// What it takes to resume from a line. Reading it costs a tenth of `parse_entry`.
struct Glance {
  std::string_view key;
  std::string_view tag;
  std::vector<std::pair<std::string_view, Scalar>> configuration;
  std::vector<std::string_view> idle_knobs;
  Outcome outcome = Outcome::correct;
  std::optional<double> seconds;
  int card = 0;
  bool card_was_shared = false;
  bool changes_layout = false;
  std::string_view fingerprint;
  std::string_view code_digest;
  std::string_view output_signature;
  std::vector<std::string_view> warnings;
};

/// Glances at one line after another, in the same memory.
class Glancer {
 public:
  /// Null for a line that is cut off or damaged. The result lasts until the next call.
  const Glance* glance_at(std::string_view line);

  /// The line's key, which is cheaper still, and does not show that the rest is sound.
  std::optional<std::string_view> key_of(std::string_view line);

 private:
  std::string text_;
  Glance glance_;
};

}  // namespace rooftune
