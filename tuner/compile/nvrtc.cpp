#include "tuner/compile/nvrtc.h"

#include <nvrtc.h>

#include <memory>

#include "tuner/compile/toolkit.h"
#include "tuner/support/errors.h"
#include "tuner/support/files.h"
#include "tuner/support/hash.h"

namespace rooftune {
namespace {

using Version = std::pair<int, int>;

void check(nvrtcResult status) {
  if (status != NVRTC_SUCCESS) throw EnvironmentError("NVRTC failed: {}", nvrtcGetErrorString(status));
}

Version version() {
  Version found;
  check(nvrtcVersion(&found.first, &found.second));
  return found;
}

/// A precompiled header is valid only in the process that made it. With CUB it takes 180 MB, so only the last is kept.
Path folder_for(const Program& program, const Path& own) {
  const Path folder = own / digest({join(names_in(program.headers), " ")});
  if (!std::filesystem::exists(folder)) {
    std::filesystem::remove_all(own);
    std::filesystem::create_directories(folder);
  }
  return folder;
}

std::vector<std::string> options_for(const Program& program, const std::string& precompiled_folder) {
  std::vector<std::string> options = program.options;
  // Without `-default-device` a lambda or a function with no execution space is host code, which NVRTC refuses.
  options.emplace_back("-default-device");
  // It keeps the working directory out of the search, but also a header's own folder, which older libcu++ relies on.
  if (version() >= Version{12, 6}) options.emplace_back("--no-source-include");
  for (const Path& folder : toolkit_include_folders()) options.push_back("-I" + folder.string());
  // NVRTC's own cache would initialise the driver, and without a fixed seed CUB's symbols differ from run to run.
  if (version() >= Version{12, 9}) options.insert(options.end(), {"--no-cache", "--frandom-seed=1"});
  if (version() >= Version{12, 8} && !precompiled_folder.empty()) {
    const Path folder = folder_for(program, precompiled_folder);
    options.insert(options.end(), {"--pch", "--pch-dir=" + folder.string(), "--pch-messages=false"});
  }
  return options;
}

std::string fetch(nvrtcProgram handle, nvrtcResult (*get_size)(nvrtcProgram, std::size_t*),
                  nvrtcResult (*get)(nvrtcProgram, char*)) {
  std::size_t size = 0;
  check(get_size(handle, &size));
  std::string bytes(size, '\0');
  check(get(handle, bytes.data()));
  return bytes;
}

}  // namespace

CompilerInfo describe_nvrtc() {
  return {.version = formatted("NVRTC {}.{}", version().first, version().second),
          .library = formatted("{} {}", nvrtc_file().filename().string(), std::filesystem::file_size(nvrtc_file()))};
}

Binary compile_with_nvrtc(const Program& program, const std::string& precompiled_folder) {
  std::vector<const char*> header_names;
  std::vector<const char*> header_texts;
  for (const auto& [name, text] : program.headers) {
    header_names.push_back(name.c_str());
    header_texts.push_back(text.c_str());
  }
  nvrtcProgram handle = nullptr;
  check(nvrtcCreateProgram(&handle, program.text.c_str(), "program.cu", static_cast<int>(header_names.size()),
                           header_texts.data(), header_names.data()));
  const std::unique_ptr<nvrtcProgram, decltype(&nvrtcDestroyProgram)> owner(&handle, nvrtcDestroyProgram);
  for (const std::string& name : program.names) check(nvrtcAddNameExpression(handle, name.c_str()));

  const std::vector<std::string> options = options_for(program, precompiled_folder);
  std::vector<const char*> arguments;
  arguments.reserve(options.size());
  for (const std::string& option : options) arguments.push_back(option.c_str());
  const nvrtcResult status = nvrtcCompileProgram(handle, static_cast<int>(arguments.size()), arguments.data());

  Binary binary;
  if (status == NVRTC_ERROR_COMPILATION || status == NVRTC_ERROR_INVALID_OPTION) {
    binary.log = fetch(handle, nvrtcGetProgramLogSize, nvrtcGetProgramLog);
    binary.log.pop_back();  // the terminating null
    return binary;
  }
  check(status);
  binary.ptx = fetch(handle, nvrtcGetPTXSize, nvrtcGetPTX);
  binary.ptx.pop_back();
  if (!program.stops_at_ptx) binary.cubin = fetch(handle, nvrtcGetCUBINSize, nvrtcGetCUBIN);
  for (const std::string& name : program.names) {
    const char* symbol = nullptr;
    check(nvrtcGetLoweredName(handle, name.c_str(), &symbol));
    binary.symbols.emplace_back(symbol);
  }
  return binary;
}

}  // namespace rooftune
