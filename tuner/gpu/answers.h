// A workload on the GPU: each data set's inputs and right answers.
#pragma once

#include "tuner/gpu/pipeline.h"
#include "tuner/protocol/messages.h"

namespace rooftune {

/// What one output must hold.
struct Answer {
  Buffer buffer;
  Master values;
  DeviceMemory unwritten;  ///< a bool a scalar, if the reference leaves some as they were
  double relative_tolerance = 0;
  double absolute_tolerance = 0;
};

struct Exam {
  std::string name;  ///< the data set's
  Masters inputs;
  std::map<std::string, Answer> answers;
};

/// ` on the data set "random"`, or nothing if the spec names none.
std::string on_data(const Exam& exam);

struct Exams {
  std::vector<Exam> sets;
  Seals seals;  ///< over all of the above, which a wild write could reach
  std::vector<std::string> warnings;
};

/// Throws an InputError if a fill or the reference fails, or gives nothing that a result could be checked against.
Exams prepare_exams(const Prepare& request, const Harness& harness, Workspace& workspace);

}  // namespace rooftune
