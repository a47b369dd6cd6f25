#include "tuner/store/wrong_answers.h"

#include "tuner/store/document.h"
#include "tuner/store/folders.h"
#include "tuner/support/hash.h"

namespace rooftune {
namespace {

constexpr std::string_view wrong_answers_format = "rooftune-wrong-answers";

std::string answer_digest(const Trial& trial, const Subject& subject) {
  return digest({subject.workload_fingerprint, trial.fingerprint});
}

}  // namespace

WrongAnswers wrong_answers_of(const Result& result) {
  WrongAnswers wrong;
  for (const Trial& failure : result.failures) {
    if (is_wrong(failure.outcome) && !failure.fingerprint.empty()) wrong.insert(answer_digest(failure, result.subject));
  }
  return wrong;
}

bool has_winner_among(const Result& result, const WrongAnswers& wrong) {
  const auto is_among = [&](const std::optional<Trial>& winner) {
    return winner && wrong.contains(answer_digest(*winner, result.subject));
  };
  return is_among(result.winner) || is_among(result.default_layout_winner);
}

std::string wrong_answers_text(const WrongAnswers& wrong) {
  Json document = format_stamp(wrong_answers_format);
  document["builds"] = wrong;
  return indented_json(document);
}

WrongAnswers load_wrong_answers(const Shelf& shelf) {
  const Path path = wrong_answers_path(shelf);
  if (!is_present(path)) return {};
  const std::string text = stored_text(path);
  return reading_stored(path, [&] {
    const Json document = parse_json(text);
    check_stamp(document, wrong_answers_format);
    return value_at<WrongAnswers>(document, "builds");
  });
}

}  // namespace rooftune
