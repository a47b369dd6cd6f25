// A tune on a pretended GPU that stays in the phase that a test is about.
#pragma once

#include "tuner/cli/tests/background.h"
#include "tuner/tuning/tests/pretended.h"

namespace rooftune::testing {

inline std::size_t occurrences(const std::string& text, const std::string& part) {
  std::size_t count = 0;
  for (std::size_t place = text.find(part); place != std::string::npos; place = text.find(part, place + 1)) ++count;
  return count;
}

/// Its kernel has two correct configurations.
class StuckProject : public WithBackground<Project> {
 protected:
  StuckProject() {
    pretend_gpu();
    write(pretended({20, 10}));
  }

  /// The next tune stops when it comes to "measuring", "confirming" or "counting", until `release`.
  void hold(const std::string& phase) const {
    release();
    write_file(path("hold_" + phase), "");
  }

  void wait_until_held() const {
    ASSERT_TRUE(eventually([&] { return std::filesystem::exists(path("held")); }));
  }

  void release() const { std::filesystem::remove(path("held")); }

  /// The measurements that searches have begun so far, without those for confirming or at other sizes.
  [[nodiscard]] std::size_t swept_count() const {
    return std::filesystem::exists(path("measured")) ? occurrences(read_file(path("measured")), "seed 1 size 64 ") : 0;
  }

  /// It would take many minutes.
  void write_endless_compile(const std::string& compiler) const {
    Example example = with(pretended({10}), formatted(R"("compiler": "{}")", compiler));
    std::string& header = example.files.at("factor.cuh");
    header += "#define SUM_0 1\n";
    constexpr int doublings = 40;
    for (int level = 1; level <= doublings; ++level)
      header += formatted("#define SUM_{0} SUM_{1} + SUM_{1}\n", level, level - 1);
    header += formatted("#if SUM_{}\n#endif\n", doublings);
    write(example);
  }

  static void wait_until_compiling(const Background& tune, const std::string& compiler) {
    // nvcc has the host compiler expand macros.
    const auto compiles = [&](const LiveProcess& process) {
      return process.id != tune.id() && process.cpu_seconds > 0.3 && (compiler != "nvcc" || process.name == "cc1plus");
    };
    ASSERT_TRUE(eventually([&] { return tune.has_process(compiles); })) << tune.log();
  }
};

}  // namespace rooftune::testing
