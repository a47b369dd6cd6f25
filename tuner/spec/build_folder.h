// Which build a spec's `compile_commands` means here, since each user of a project may build it in another folder.
#pragma once

#include "tuner/support/files.h"

namespace rooftune {

/// The build folder, or compile_commands.json, to read where the spec at `spec` names `named`: see docs/cmake.md.
/// It is `named` if there is no other.
Path find_build(const Path& named, const Path& spec);

}  // namespace rooftune
