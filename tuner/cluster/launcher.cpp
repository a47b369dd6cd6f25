#include "tuner/cluster/launcher.h"

#include <sched.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>
#include <optional>
#include <string_view>

namespace rooftune {
namespace {

std::string_view variable(const char* name) {
  const char* value = std::getenv(name);
  return value == nullptr ? "" : value;
}

bool is_set(const char* name) { return !variable(name).empty(); }

std::optional<int> number_in(const char* name) {
  const std::string_view text = variable(name);
  int number = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), number).ec != std::errc()) return std::nullopt;
  return number;
}

std::optional<Placement> placement_in(const char* rank_name, const char* count_name) {
  const std::optional<int> rank = number_in(rank_name);
  const std::optional<int> ranks = number_in(count_name);
  if (!rank || !ranks || *rank < 0 || *rank >= *ranks) return std::nullopt;
  return Placement{.rank = *rank, .ranks = *ranks};
}

bool is_turned_off() { return variable("ROOFTUNE_MPI") == "off"; }

}  // namespace

Placement placement_of_this_process() {
  if (is_turned_off()) return {};
  // An mpirun inside a Slurm job starts its daemons as a step, whose variables the ranks inherit.
  if (const auto placement = placement_in("OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE")) return *placement;
  // In the shell of `srun --pty`, the step's other tasks do not run what is typed.
  if (is_set("SLURM_PTY_PORT")) return {};
  if (const auto placement = placement_in("PMI_RANK", "PMI_SIZE")) return *placement;
  // A batch script has SLURM_NTASKS, but is no step.
  return placement_in("SLURM_PROCID", "SLURM_STEP_NUM_TASKS").value_or(Placement{});
}

void undo_default_binding() {
  constexpr std::array choices{"OMPI_MCA_hwloc_base_binding_policy", "OMPI_MCA_hwloc_base_cpu_set",
                               "OMPI_MCA_hwloc_base_cpu_list",       "OMPI_MCA_rmaps_base_cpus_per_rank",
                               "OMPI_MCA_rmaps_rank_file_path",      "OMPI_MCA_orte_rankfile"};
  if (is_turned_off() || !is_set("OMPI_MCA_orte_bound_at_launch") || std::ranges::any_of(choices, is_set)) return;
  // As in --map-by slot:PE=4.
  if (variable("OMPI_MCA_rmaps_base_mapping_policy").find('=') != std::string_view::npos) return;
  cpu_set_t cores;
  if (sched_getaffinity(getppid(), sizeof cores, &cores) == 0) sched_setaffinity(0, sizeof cores, &cores);
}

}  // namespace rooftune
