#include "tuner/tuning/brief.h"

#include <memory>
#include <numeric>

#include "tuner/support/hash.h"
#include "tuner/support/text.h"

namespace rooftune {
namespace {

std::uint64_t hash_unless_empty(std::string_view text) { return text.empty() ? 0 : hash_of(text); }

/// A trial and a glance have these members under the same names.
template <class Record>
Brief brief_of_record(const Record& record, const Space& space) {
  Brief brief{.code = code_of(record.code_digest),
              .output_signature = hash_unless_empty(record.output_signature),
              .card = record.card,
              .outcome = record.outcome,
              .changes_layout = record.changes_layout,
              .card_was_shared = record.card_was_shared};
  for (const std::string_view warning : record.warnings) brief.warnings = hash_of(warning, brief.warnings);
  brief.idle_knobs.reserve(record.idle_knobs.size());
  for (const std::string_view name : record.idle_knobs) {
    if (const Knob* knob = find_named(space.knobs(), name)) brief.idle_knobs.push_back(knob - space.knobs().data());
  }
  return brief;
}

}  // namespace

Brief brief_of(Trial trial, const Space& space, std::function<Trial()> reread) {
  Brief brief = brief_of_record(trial, space);
  brief.point = space.find(trial.configuration).value();
  if (trial.timing) brief.seconds = trial.timing->seconds;
  brief.whole = std::move(reread);
  if (!brief.whole) brief.whole = [kept = std::make_shared<const Trial>(std::move(trial))] { return *kept; };
  return brief;
}

Brief brief_of(const Glance& glance, Point point, const Space& space, std::function<Trial()> reread) {
  Brief brief = brief_of_record(glance, space);
  brief.point = std::move(point);
  brief.seconds = glance.seconds;
  brief.whole = std::move(reread);
  return brief;
}

std::uint64_t code_of(std::string_view code_digest) { return hash_unless_empty(code_digest); }

const Brief* find_brief(const Briefs& briefs, const Space& space, const Assignment& configuration) {
  const std::optional<Point> point = space.find(configuration);
  const auto found = point ? std::ranges::find(briefs, *point, &Brief::point) : briefs.end();
  return found == briefs.end() ? nullptr : &*found;
}

std::vector<std::uint32_t> knobs_by_name(const Space& space) {
  std::vector<std::uint32_t> indices(space.knobs().size());
  std::iota(indices.begin(), indices.end(), 0);
  std::ranges::sort(indices, {}, [&](std::uint32_t knob) -> const std::string& { return space.knobs()[knob].name; });
  return indices;
}

bool InSpaceOrder::operator()(const Brief* first, const Brief* second) const {
  return second->point != baseline_ && (first->point == baseline_ || first->point < second->point);
}

bool Faster::operator()(const Brief* first, const Brief* second) const {
  if (first->seconds != second->seconds) return first->seconds < second->seconds;
  for (const std::uint32_t knob : by_name_) {
    if (first->point[knob] == second->point[knob]) continue;
    const std::vector<Scalar>& values = (*knobs_)[knob].values;
    return values[first->point[knob]] < values[second->point[knob]];
  }
  return false;
}

}  // namespace rooftune
