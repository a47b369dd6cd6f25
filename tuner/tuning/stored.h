// Reading results back from a store, and judging whether each still describes the code.
#pragma once

#include "tuner/output/report.h"
#include "tuner/tuning/catalog.h"
#include "tuner/tuning/compilers.h"

namespace rooftune {

struct StoreQuery {
  Path store;
  std::vector<std::string> kernels;  ///< names in the store, built-ins' names or specs' paths; all if empty
  std::string device;                ///< a part of a stored device's name; all if empty
};

struct StoredResults {
  std::vector<Entry> entries;
  std::vector<std::string> untuned;  ///< the kernels of the query that have no result
};

/// A winner is stale if its sources, spec or flags have changed, unless it still compiles to the same code and
/// launches. Results for problems that their spec no longer has are left out. Needs no GPU.
StoredResults load_stored(const StoreQuery& query, Catalog& catalog, Compilers& compilers);

/// The device that `part` names, or else the first: of the store, and failing that of the installed profiles.
Profile stored_profile(const Path& store, const std::string& part);

}  // namespace rooftune
