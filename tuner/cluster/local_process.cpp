#include <sys/resource.h>

#include <cstdlib>

#include "tuner/cluster/child.h"
#include "tuner/cluster/process.h"

namespace rooftune {
namespace {

std::vector<std::string> worker_settings(const Path& temporary_folder) {
  std::vector<std::string> settings{"TMPDIR=" + temporary_folder.string()};
  // A compile touches much memory once. Huge pages, and a heap that is kept, spare it most of its page faults.
  if (std::getenv("GLIBC_TUNABLES") == nullptr) {
    settings.emplace_back(
        "GLIBC_TUNABLES=glibc.malloc.hugetlb=1:glibc.malloc.top_pad=0x2000000:glibc.malloc.trim_threshold=0x10000000");
  }
  return settings;
}

class LocalProcess final : public Process {
 public:
  LocalProcess(const Path& program, int niceness) : child_(program, worker_settings(folder_.path())) {
    if (niceness != 0) setpriority(PRIO_PROCESS, child_.id(), niceness);
  }

  [[nodiscard]] int socket() const override { return child_.socket(); }
  [[nodiscard]] const Path& folder() const override { return folder_.path(); }
  void kill() const override { child_.kill(); }
  int stop() override { return child_.stop(); }

 private:
  TemporaryFolder folder_;
  Child child_;
};

}  // namespace

std::unique_ptr<Process> start_here(const Path& program, int niceness) {
  return std::make_unique<LocalProcess>(program, niceness);
}

}  // namespace rooftune
