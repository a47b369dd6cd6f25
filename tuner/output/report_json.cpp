// The documents of `--json`. Unlike the store's files they are flat and leave nothing out, for scripts to read.
#include "tuner/output/diagnosis.h"
#include "tuner/output/phrases.h"
#include "tuner/output/warnings.h"
#include "tuner/store/recording.h"
#include "tuner/store/records_json.h"

namespace rooftune {
namespace {

using TrialWriter = Json (*)(const Entry&, const Trial&);

/// `Json::update` without its deep copy, for objects that have no key in common.
void absorb(Json& node, Json more) { node.get_ref<Json::object_t&>().merge(more.get_ref<Json::object_t&>()); }

Json trial_object(const Entry& entry, const Trial& trial) {
  const Subject& subject = entry.result.subject;
  Json node{{"configuration", trial.configuration},
            {"outcome", trial.outcome},
            {"detail", trial.detail},
            {"resources", trial.resources},
            {"reproducer",
             is_foreign(subject) ? Json() : Json(reproducer(subject, trial.configuration, entry.command_options))}};
  if (trial.timing) {
    absorb(node, *trial.timing);
    absorb(node, {{"data_seconds", trial.data_seconds},
                  {"clock_dropped", trial.clock_dropped},
                  {"card_was_shared", trial.card_was_shared}});
  }
  return node;
}

Json explanation_object(const Entry& entry, const Trial* trial) {
  const Explanation explanation = trial == nullptr ? Explanation{} : explain_trial(entry, *trial);
  const std::optional<Forecast>& forecast = explanation.forecast;
  return {{"findings", explanation.findings},
          {"is_arithmetic_counted", explanation.is_arithmetic_counted},
          {"forecast", forecast},
          {"expected_seconds", forecast ? Json(forecast->seconds) : Json()},
          {"performed", forecast ? Json(explanation.performed) : Json()},
          {"counts", trial == nullptr ? Json() : Json(trial->counts)}};
}

Json explained_trial(const Entry& entry, const Trial& trial) {
  Json node = trial_object(entry, trial);
  absorb(node, explanation_object(entry, &trial));
  return node;
}

Json trial_list(const Entry& entry, const std::vector<Trial>& trials, TrialWriter write) {
  Json list = Json::array();
  for (const Trial& trial : trials) list.push_back(write(entry, trial));
  return list;
}

Json trial_or_null(const Entry& entry, const std::optional<Trial>& trial, TrialWriter write) {
  return trial ? write(entry, *trial) : Json();
}

const char* verification_name(const Subject& subject) {
  if (is_foreign(subject)) return "as_recorded";
  return subject.has_reference ? "verified" : "agrees_with_default";
}

Json problem_object(const Entry& entry) {
  const Subject& subject = entry.result.subject;
  Json node = entry.result.bound;
  absorb(node, {{"device", entry.profile.device.name},
                {"kernel", subject.kernel},
                {"problem", subject.problem},
                {"fields", subject.fields},
                {"cache", subject.cache},
                {"verification", verification_name(subject)}});
  return node;
}

Json judgement(const Result& result, const std::optional<Timing>& timing) {
  if (!timing || !has_roof(result)) return {{"efficiency", nullptr}, {"verdict", nullptr}};
  return {{"efficiency", efficiency(result.bound, timing->seconds)},
          {"verdict", verdict(result.bound, timing->seconds)}};
}

Json knobs_object(const Result& result) {
  Json knobs = Json::object();
  for (const auto& [knob, values] : result.knob_times) {
    knobs[knob] = {{"worth", knob_worth(values)}, {"values", values}};
  }
  return knobs;
}

Json roles_object(const Result& result) {
  Json roles = Json::object();
  for (const auto& [role, knobs] : knobs_by_role(result.subject)) {
    const std::optional<double> worth = role_worth(result, role);
    roles[role] = {
        {"knobs", knobs}, {"worth", worth}, {"seconds", worth ? Json(result.role_seconds.at(role)) : Json()}};
  }
  return roles;
}

Json entry_object(const Entry& entry) {
  const Result& result = entry.result;
  Json node = problem_object(entry);
  absorb(node, judgement(result, timing_of(result.winner)));
  absorb(node, explanation_object(entry, leading_trial(result)));
  absorb(node, {{"origin", origin_of(entry)},
                {"winner", trial_or_null(entry, result.winner, trial_object)},
                {"default", trial_or_null(entry, result.baseline, explained_trial)},
                {"default_layout_winner", trial_or_null(entry, result.default_layout_winner, trial_object)},
                {"ties", trial_list(entry, result.ties, trial_object)},
                {"samples", trial_list(entry, result.samples, explained_trial)},
                {"gain", gain(result)},
                {"outcomes", result.outcomes},
                {"valid_configurations", result.subject.valid_configurations},
                {"stop", result.stop},
                {"failures", trial_list(entry, result.failures, trial_object)},
                {"dead_knobs", result.dead_knobs},
                {"knobs", knobs_object(result)},
                {"roles", roles_object(result)},
                {"knob_pairs", result.knob_pairs},
                {"warnings", warnings_of(entry)},
                {"stale", entry.stale_reason.empty() ? Json() : Json(entry.stale_reason)}});
  return node;
}

}  // namespace

Json report_json(const std::vector<Entry>& entries) {
  Json results = Json::array();
  for (const Entry& entry : entries) results.push_back(entry_object(entry));
  return {{"results", std::move(results)}};
}

Json trial_json(const Entry& entry, const Trial& trial) {
  Json node = problem_object(entry);
  absorb(node, explained_trial(entry, trial));
  if (trial.timing) absorb(node, judgement(entry.result, trial.timing));
  return node;
}

}  // namespace rooftune
