#include "tuner/fuzz/targets.h"

namespace rooftune::fuzz {

const std::map<std::string, Target>& targets() {
  static const std::map<std::string, Target> all{{"expression", expression},
                                                 {"quantity", quantity},
                                                 {"template", text_template},
                                                 {"spec", spec_or_t1},
                                                 {"t1", spec_or_t1},
                                                 {"npy", npy},
                                                 {"compile_commands", compile_commands},
                                                 {"includes", includes},
                                                 {"init", kernel_source},
                                                 {"cubin", cubin},
                                                 {"ptx", ptx_module},
                                                 {"recording", recording},
                                                 {"journal", journal},
                                                 {"winners", winners},
                                                 {"profile", profile}};
  return all;
}

Path scratch_file(const Path& name, std::string_view bytes) {
  static const TemporaryFolder folder;
  write_file(folder.path() / name, bytes);
  return folder.path() / name;
}

}  // namespace rooftune::fuzz
