// Specs and kernels that tests write to a folder.
#pragma once

#include <map>
#include <string>

#include "tuner/support/files.h"

namespace rooftune::testing {

/// A spec and the files beside it.
struct Example {
  std::string spec;
  std::map<std::string, std::string> files;
};

/// `changes` are the members of a JSON merge patch: objects are merged, lists replaced, and null removes a key.
Example with(Example example, const std::string& changes);

/// Returns the spec's path, which is `kernel.json` in the folder.
Path write_example(const Path& folder, const Example& example);

/// The content of everything under a folder, which need not exist.
std::map<Path, std::string> files_under(const Path& folder);

/// The folder of the running test program, and of `rooftune`.
Path programs_folder();

/// A folder in the build that outlives a test's process, for what is slow to make and the same for every test.
Path shared_folder();

}  // namespace rooftune::testing
