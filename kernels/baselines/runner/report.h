// A row's results as text and as JSON.
#pragma once

#include "kernels/baselines/runner/verdict.h"

namespace baselines {

std::string row_text(const Row& row, const Outcome& outcome, const Judgement& judgement);
nlohmann::json row_json(const Row& row, const Outcome& outcome, const Judgement& judgement);

}  // namespace baselines
