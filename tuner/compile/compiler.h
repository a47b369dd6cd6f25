// One program through NVRTC or nvcc.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "tuner/protocol/messages.h"

namespace rooftune {

/// Everything that decides a binary, apart from the toolkit.
struct Program {
  std::string text;
  std::map<std::string, std::string> headers;
  std::vector<std::string> options;
  std::vector<std::string> names;  ///< the kernels and variables whose symbols are wanted
  bool stops_at_ptx = false;
  CompilerKind compiler = CompilerKind::nvrtc;
};

struct Binary {
  std::string cubin;                 ///< empty if the program has errors, or stops at PTX
  std::vector<std::string> symbols;  ///< one for each of the program's names
  std::string data_digest;           ///< of the initial values of the `__device__` variables that its code refers to
  std::string log;                   ///< only if it has errors
  std::string ptx;                   ///< never cached
  std::size_t member = 0;            ///< which one it is, if a batch of programs shares the cubin
  bool has_variables = true;         ///< as in Executable
};

const CompilerInfo& describe_compiler(CompilerKind kind);

/// With a `precompiled_folder` that is this process's own, NVRTC parses the includes that programs start with once.
Binary compile(const Program& program, const std::string& precompiled_folder);

/// A full disk or a missing header says nothing lasting about the program.
bool failed_outside(const Binary& binary);

}  // namespace rooftune
