// What a guided search starts from: recordings, and stored results of the same kernel.
#pragma once

#include <set>

#include <span>

#include "tuner/search/prior.h"
#include "tuner/store/recording.h"
#include "tuner/store/store.h"

namespace rooftune {

/// Reads `--prior` files. Throws an InputError for one that has no time for any of these knobs.
std::vector<Recording> read_priors(const std::vector<Path>& files, const std::set<std::string>& knobs);

Prior prior_of(const Sweep& sweep);
Prior prior_of(const Result& result);

/// From the recordings, the store that `shelf` is in, and the installed store. A replay is not told of results for the
/// very problem and device that it replays.
std::vector<Prior> priors_for(const Subject& subject, const Shelf& shelf, std::span<const Recording> recordings);

}  // namespace rooftune
