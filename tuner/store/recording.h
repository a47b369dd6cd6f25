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

/// Whether the sweep comes from another tool's recording, so that its source, work and roofs are unknown.
inline bool is_foreign(const Subject& subject) { return subject.spec.empty(); }

/// Writes a file that passes the T4 schema, gzipped if its name ends in ".gz".
void write_recording(const Path& path, const Recording& recording);

/// What that would write.
std::string recording_bytes(const Recording& recording, const Path& path);

/// Reads a T4 file or a cache file of Kernel Tuner's, plain or gzipped. Throws an InputError that names the cause.
/// Another tool's file gives one sweep with no spec and no work, and a profile that has only a name.
Recording read_recording(const Path& path);

}  // namespace rooftune
