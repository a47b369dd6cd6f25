// Recordings: sweeps as T4 files.
#pragma once

#include <vector>

#include "tuner/store/records.h"
#include "tuner/support/files.h"

namespace rooftune {

struct Recording {
  Profile profile;
  std::vector<Sweep> sweeps;
};

/// Writes a file that passes the T4 schema, gzipped if its name ends in ".gz".
void write_recording(const Path& path, const Recording& recording);

/// Reads a file of `write_recording`, plain or gzipped. Throws an InputError that names the cause for any other.
Recording read_recording(const Path& path);

}  // namespace rooftune
