#include "kernels/baselines/runner/report.h"

#include <iomanip>

namespace baselines {
namespace {

using nlohmann::json;

std::string fixed(double value, int decimals) { return text_of(std::fixed, std::setprecision(decimals), value); }
std::string microseconds(double seconds) { return fixed(1e6 * seconds, 1) + " us"; }
std::string percent(double share) { return fixed(100 * share, 1) + "%"; }
std::string times(double ratio) { return fixed(ratio, 2) + "x"; }

std::string against(const std::string& name, double other_seconds, double seconds) {
  return text_of(name, " ", microseconds(other_seconds), seconds < other_seconds ? " (" : " (+",
                 percent((seconds / other_seconds) - 1), ")");
}

std::string time_line(const std::string& name, double seconds, const std::string& figure, const std::string& note) {
  std::string line = text_of("  ", std::left, std::setw(36), name, std::right, std::setw(12), microseconds(seconds),
                             std::setw(9), figure, "  ", note);
  return line.erase(line.find_last_not_of(' ') + 1) + "\n";
}

std::string data_set_times(const Samples& samples) {
  if (samples.size() == 1) return "";
  std::string text;
  for (const auto& [data, sample] : samples) text += text_of(data, " ", fixed(1e6 * sample.seconds, 1), "  ");
  return text;
}

std::string heading(const Row& row, const Selection& selection) {
  const std::string name = row.kernel + "/" + row.name;
  if (selection.label.empty()) return name + "\n";
  const std::string distance = selection.distance > 1 ? ", " + times(selection.distance) + " away" : "";
  std::string line = text_of(name, ": ", selection.label, " (", selection.fit, distance, ")\n");
  if (selection.stored_seconds > 0) return line;
  return text_of(line, "  to tune it: rooftune tune ", row.kernel, " --problem ", row.problem, "\n");
}

std::string time_lines(const Outcome& outcome, const Judgement& judgement) {
  const double seconds = worst(outcome.winner).seconds;
  std::string note = data_set_times(outcome.winner);
  if (outcome.selection.stored_seconds > 0) note += against("stored", outcome.selection.stored_seconds, seconds);
  if (judgement.tuned_seconds) note += against("tuned", *judgement.tuned_seconds, seconds);
  std::string text = time_line("winner", seconds, "", note);
  for (const auto& [name, samples] : outcome.rivals) {
    const Sample rival = worst(samples);
    text += time_line(name, rival.seconds, times(rival.seconds / seconds), data_set_times(samples) + rival.variant);
  }
  if (outcome.roof.name.empty()) return text;
  return text + time_line(outcome.roof.name, outcome.roof.seconds, percent(outcome.roof.seconds / seconds), "");
}

std::string verdict_line(const Verdict& verdict) {
  if (!verdict.figure) return text_of("  target ", verdict.target, ": NOT MEASURED\n");
  return text_of("  target ", verdict.target, ": ", verdict.is_met ? "met, " : "MISSED, ",
                 verdict.is_share ? percent(*verdict.figure) : times(*verdict.figure), "\n");
}

json number_or_null(const std::optional<double>& number) { return number ? json(*number) : json(); }

json samples_json(const Samples& samples) {
  json node{{"seconds", worst(samples).seconds}, {"data_seconds", json::object()}};
  for (const auto& [data, sample] : samples) {
    if (!data.empty()) node["data_seconds"][data] = sample.seconds;
  }
  return node;
}

json times_json(const Outcome& outcome) {
  const double seconds = worst(outcome.winner).seconds;
  json node{{"winner", samples_json(outcome.winner)}, {"roof", outcome.roof}};
  node["roof"]["share"] = outcome.roof.seconds / seconds;
  for (const auto& [name, samples] : outcome.rivals) {
    json& rival = node["baselines"].emplace_back(samples_json(samples));
    rival.update({{"name", name}, {"variant", worst(samples).variant}, {"ratio", worst(samples).seconds / seconds}});
  }
  return node;
}

}  // namespace

std::string row_text(const Row& row, const Outcome& outcome, const Judgement& judgement) {
  std::string text = heading(row, outcome.selection);
  if (!outcome.winner.empty()) text += time_lines(outcome, judgement);
  for (const Verdict& verdict : judgement.verdicts) text += verdict_line(verdict);
  for (const std::string& disagreement : outcome.disagreements) text += "  WRONG " + disagreement + "\n";
  for (const std::string& error : outcome.errors) text += "  ERROR " + error + "\n";
  return text;
}

json row_json(const Row& row, const Outcome& outcome, const Judgement& judgement) {
  json node{{"kernel", row.kernel},
            {"name", row.name},
            {"problem", row.problem},
            {"device", outcome.device},
            {"selection", outcome.selection},
            {"winner", nullptr},
            {"baselines", json::array()},
            {"roof", nullptr},
            {"tuned_seconds", number_or_null(judgement.tuned_seconds)},
            {"targets", json::array()},
            {"disagreements", outcome.disagreements},
            {"errors", outcome.errors},
            {"wall_seconds", outcome.wall_seconds}};
  if (!outcome.winner.empty()) node.update(times_json(outcome));
  for (const Verdict& verdict : judgement.verdicts) {
    node["targets"].push_back(
        {{"target", verdict.target}, {"figure", number_or_null(verdict.figure)}, {"met", verdict.is_met}});
  }
  return node;
}

}  // namespace baselines
