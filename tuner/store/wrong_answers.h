// The builds that gave a wrong answer somewhere. A merge remembers those of the results that it drops, so that no later
// one makes such a build a winner.
#pragma once

#include <set>

#include "tuner/store/store.h"

namespace rooftune {

/// Each is a digest of a build and of the workload that it was wrong on.
using WrongAnswers = std::set<std::string>;

inline bool is_wrong(Outcome outcome) { return outcome == Outcome::wrong_answer || outcome == Outcome::out_of_bounds; }

WrongAnswers wrong_answers_of(const Result& result);

bool has_winner_among(const Result& result, const WrongAnswers& wrong);

/// Where a shelf has those that none of its results lists, what that file holds, and back.
inline Path wrong_answers_path(const Shelf& shelf) { return shelf.folder / "wrong_answers.json"; }
std::string wrong_answers_text(const WrongAnswers& wrong);
WrongAnswers load_wrong_answers(const Shelf& shelf);

}  // namespace rooftune
