#include "tuner/store/journal_line.h"

#include <rapidjson/reader.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <functional>
#include <numeric>

#include "tuner/store/document.h"
#include "tuner/store/members.h"
#include "tuner/store/records_json.h"
#include "tuner/support/limits.h"

namespace rooftune {
namespace {

template <class Number>
std::optional<Number> number_from(std::string_view text) {
  Number number{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(number) : std::nullopt;
}

/// Fills a glance from RapidJSON's events. A member that returns false ends the parse.
// NOLINTBEGIN(readability-identifier-naming,bugprone-derived-method-shadowing-base-method): as RapidJSON needs them
class GlanceFiller : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, GlanceFiller> {
 public:
  explicit GlanceFiller(Glance& glance) : glance_(&glance) {}

  bool StartObject() { return enter(); }
  bool StartArray() { return enter(); }
  bool EndObject(rapidjson::SizeType /*members*/) { return depth_-- > 0; }
  bool EndArray(rapidjson::SizeType /*elements*/) { return depth_-- > 0; }

  bool Key(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    if (depth_ < keys_.size()) keys_[depth_] = {text, length};
    return true;
  }

  bool Bool(bool value) {
    if (is_in("configuration")) glance_->configuration.emplace_back(keys_[3], value);
    if (is_at("card_was_shared")) glance_->card_was_shared = value;
    if (is_at("changes_layout")) glance_->changes_layout = value;
    return true;
  }

  bool RawNumber(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    if (is_in("configuration")) return add_knob({text, length});
    if (is_at("card")) glance_->card = number_from<int>({text, length}).value_or(0);
    if (!is_in("timing")) return true;
    if (keys_[3] == "seconds") glance_->seconds = number_from<double>({text, length});
    if (keys_[3] == "low_seconds" || keys_[3] == "high_seconds") ++interval_ends_;
    return true;
  }

  bool String(const char* text, rapidjson::SizeType length, bool /*copy*/) {
    const std::string_view value(text, length);
    if (depth_ == 1 && keys_[1] == "key") glance_->key = value;
    if (depth_ == 1 && keys_[1] == "tag") glance_->tag = value;
    if (is_at("outcome")) outcome_ = enum_named<Outcome>(value);
    if (is_at("fingerprint")) glance_->fingerprint = value;
    if (is_at("code_digest")) glance_->code_digest = value;
    if (is_at("output_signature")) glance_->output_signature = value;
    if (is_in("configuration")) glance_->configuration.emplace_back(keys_[3], std::string(value));
    if (is_in("idle_knobs")) glance_->idle_knobs.push_back(value);
    if (is_in("warnings")) glance_->warnings.push_back(value);
    return true;
  }

  /// Whether the line was a consistent trial.
  bool finish() {
    if (!outcome_ || !has_configuration_ || glance_->key.empty()) return false;
    glance_->outcome = *outcome_;
    return outcome_ == Outcome::correct ? glance_->seconds > 0 && interval_ends_ == 2 : !glance_->seconds;
  }

 private:
  bool enter() {
    has_configuration_ = has_configuration_ || is_at("configuration");
    if (++depth_ == 2) is_in_trial_ = keys_[1] == "trial";
    return depth_ <= limits::json_depth;
  }

  /// Whether the value that comes is this member of the trial, or a part of that member.
  [[nodiscard]] bool is_at(std::string_view member) const { return depth_ == 2 && is_in_trial_ && keys_[2] == member; }
  [[nodiscard]] bool is_in(std::string_view member) const { return depth_ == 3 && is_in_trial_ && keys_[2] == member; }

  bool add_knob(std::string_view number) {
    std::optional<Scalar> value = number_from<std::int64_t>(number);
    if (!value) value = number_from<double>(number);
    if (value) glance_->configuration.emplace_back(keys_[3], *value);
    return value.has_value();
  }

  Glance* glance_;
  std::size_t depth_ = 0;
  std::array<std::string_view, 4> keys_;  ///< the latest at each depth
  bool is_in_trial_ = false;
  bool has_configuration_ = false;
  std::optional<Outcome> outcome_;
  int interval_ends_ = 0;
};
// NOLINTEND(readability-identifier-naming,bugprone-derived-method-shadowing-base-method)

/// An empty glance that keeps the lists' memory.
Glance emptied(Glance& used) {
  used.configuration.clear();
  used.idle_knobs.clear();
  used.warnings.clear();
  return {.configuration = std::move(used.configuration),
          .idle_knobs = std::move(used.idle_knobs),
          .warnings = std::move(used.warnings)};
}

bool is_ascii(std::string_view text) { return (std::reduce(text.begin(), text.end(), 0, std::bit_or()) & 0x80) == 0; }

}  // namespace

std::string entry_line(const JournalEntry& entry) {
  Json node{{"key", entry.key}, {"trial", entry.trial}};
  if (!entry.tag.empty()) node["tag"] = entry.tag;
  return json_line(node);
}

std::optional<JournalEntry> parse_entry(std::string_view line) {
  try {
    const Json node = parse_json(line);
    JournalEntry entry{.key = value_at<std::string>(node, "key"), .trial = value_at<Trial>(node, "trial")};
    if (node.contains("tag")) entry.tag = value_at<std::string>(node, "tag");
    return is_consistent(entry.trial) ? std::optional(std::move(entry)) : std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

const Glance* Glancer::glance_at(std::string_view line) {
  // Numbers stay text, since from_chars rounds as the whole parse does.
  constexpr unsigned flags = rapidjson::kParseInsituFlag | rapidjson::kParseNumbersAsStringsFlag;
  text_ = line;
  glance_ = emptied(glance_);
  GlanceFiller filler(glance_);
  rapidjson::InsituStringStream stream(text_.data());
  const bool is_json = !rapidjson::Reader().Parse<flags>(stream, filler).IsError() && stream.Tell() == line.size();
  // Checking UTF-8 is left to the whole parse, for the few lines that need it.
  return is_json && filler.finish() && (is_ascii(line) || parse_entry(line)) ? &glance_ : nullptr;
}

std::optional<std::string_view> Glancer::key_of(std::string_view line) {
  constexpr std::string_view opening = R"({"key":")";
  if (line.starts_with(opening)) {
    const std::string_view key = line.substr(opening.size(), line.find('"', opening.size()) - opening.size());
    if (key.find('\\') == std::string_view::npos) return key;
  }
  const Glance* glance = glance_at(line);
  return glance == nullptr ? std::nullopt : std::optional(glance->key);
}

}  // namespace rooftune
