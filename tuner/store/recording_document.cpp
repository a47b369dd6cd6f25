// Parsing a recording's text, of which most is samples that nothing reads.
#include "tuner/store/recording_foreign.h"
#include "tuner/support/errors.h"
#include "tuner/support/input.h"
#include "tuner/support/limits.h"
#include "tuner/support/log.h"

namespace rooftune {
namespace {

using Event = Json::parse_event_t;

constexpr int entry_depth = 2;

/// Kernel Tuner lists the samples as "times", and T4 as "runtimes" in there.
void drop_samples(Json& entry) {
  const auto times = entry.find("times");
  if (times == entry.end()) return;
  if (times->is_array()) {
    entry.erase(times);
  } else if (times->is_object() && entry.contains("measurements") && !entry["measurements"].empty()) {
    times->erase("runtimes");
  }
}

/// Before any is parsed, since too many trials would fill the memory first.
void check_shape(std::string_view text) {
  std::size_t in_a_row = 0;
  check_nesting(text, [&](std::size_t depth) {
    if (depth == entry_depth) in_a_row = 0;
    if (depth == entry_depth + 1 && ++in_a_row > limits::recording_trials) {
      throw InputError("it has more than {} trials: split it", limits::recording_trials);
    }
  });
}

/// Follows the parser, and takes each trial away from it.
struct EntryTaker {
  std::vector<Json>* entries = nullptr;
  bool is_in_trials = false;
  std::size_t values = 0;

  bool operator()(int depth, Event event, Json& parsed) {
    if (++values > limits::trial_values) {
      throw InputError("it has more than {} values in one trial or before the first", limits::trial_values);
    }
    if (depth == 1 && event == Event::key) is_in_trials = parsed == "results" || parsed == "cache";
    if (!is_in_trials || depth != entry_depth || event != Event::object_end) return true;
    drop_samples(parsed);
    entries->push_back(std::move(parsed));
    values = 0;
    return false;
  }
};

/// Python writes NaN and Infinity, which JSON lacks. They become 0, which is no time, in as many characters.
void zero_non_finite(std::string& text) {
  for (const std::string_view word : {"NaN", "Infinity"}) {
    for (std::size_t at = text.find(word); at != std::string::npos; at = text.find(word, at + 1)) {
      const std::size_t before = text.find_last_not_of(" -\n\r\t", at - 1);
      const std::size_t after = text.find_first_not_of(" \n\r\t", at + word.size());
      if (before == std::string::npos || after == std::string::npos) continue;
      const bool is_value = std::string_view(":,[").find(text[before]) != std::string_view::npos &&
                            std::string_view(",]}").find(text[after]) != std::string_view::npos;
      if (is_value) text.replace(at, word.size(), formatted("{:<{}}", 0, word.size()));
    }
  }
}

/// Kernel Tuner leaves its cache like this until a run ends, and reads it so too.
void close_open_cache(std::string& text) {
  const std::size_t end = text.find_last_not_of(" \n\r") + 1;
  if (!std::string_view(text).substr(0, end).ends_with("},") || text.find("\"cache\": {") == std::string::npos) return;
  log_warning("this cache of Kernel Tuner's is cut off after a whole trial, as an unfinished run leaves it");
  text.replace(end - 1, std::string::npos, "}}");
}

}  // namespace

SplitDocument split_document(std::string text) {
  if (text.empty()) throw InputError("it is empty");
  require_text(text);
  check_shape(text);
  zero_non_finite(text);
  close_open_cache(text);
  std::vector<Json> entries;
  try {
    Json head = Json::parse(text, EntryTaker{.entries = &entries});
    return {.head = std::move(head), .entries = std::move(entries)};
  } catch (const Json::parse_error& error) {
    if (error.byte <= text.size()) throw;
    throw InputError("it is cut off after {} trials: copy it again, or let the run that writes it finish",
                     entries.size());
  }
}

}  // namespace rooftune
