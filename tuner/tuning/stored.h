// Reading results back from a store.
#pragma once

#include "tuner/output/report.h"
#include "tuner/store/store.h"
#include "tuner/tuning/catalog.h"
#include "tuner/tuning/compilers.h"

namespace rooftune {

struct StoreQuery {
  Path store;
  std::vector<std::string> kernels;  ///< names in the store, built-ins' names or specs' paths; all if empty
  std::string device;                ///< a part of a stored device's name; all if empty
};

struct StoredResults {
  std::vector<Shelf> shelves;              ///< those that were read
  std::vector<Entry> entries;              ///< by kernel, and judged for staleness
  std::vector<const LoadedSpec*> untuned;  ///< the kernels of the query that have no result
};

/// Results for problems that their spec no longer has are left out. Needs no GPU.
StoredResults load_stored(const StoreQuery& query, Catalog& catalog, Compilers& compilers);

/// An entry without a winner for each problem of a spec that has no result: on the measured devices that have others of
/// its kernel, or on all of them if the kernel is untuned.
std::vector<Entry> missing_entries(const StoredResults& stored, Catalog& catalog);

/// The device that `part` names, or else the first that is no replay: of the store, and then of the installed profiles.
Profile stored_profile(const Path& store, const std::string& part);

}  // namespace rooftune
