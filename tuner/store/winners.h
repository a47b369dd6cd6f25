// A kernel's winners file.
#pragma once

#include <functional>

#include "tuner/store/store.h"

namespace rooftune {

inline Path winners_folder(const Shelf& shelf) { return shelf.folder / "winners"; }

/// For one who comes back to the file: it is read each time, but parsed only if it has changed.
class Winners {
 public:
  Winners(const Shelf& shelf, const std::string& kernel);

  [[nodiscard]] const Path& path() const { return path_; }

  /// As `load_results`.
  const std::vector<Result>& load();

  /// Stores what `choose` gives, if anything, in the place of its problem and cache mode. `choose` sees the results as
  /// they are while other writers are kept out.
  void update(const std::function<std::optional<Result>(const std::vector<Result>&)>& choose);

 private:
  Path path_;
  std::optional<std::string> text_;
  std::vector<Result> results_;  ///< of that text
};

/// What a winners file at `path` with these results holds.
std::string winners_text(std::vector<Result> results, const Path& path);

}  // namespace rooftune
