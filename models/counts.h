// What the counting pass saw a configuration do: see docs/counting.md.
#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <string>
#include <tuple>
#include <vector>

#include "models/enum_names.h"

namespace rooftune {

/// What a kernel, or the hungriest kernel of a pipeline, uses.
struct Resources {
  int registers = 0;
  int shared_bytes = 0;  ///< static and dynamic
  int local_bytes = 0;   ///< a thread's stack and spills
};

/// A line of the user's code, with the file relative to the folder of the spec's source. Empty for "elsewhere".
struct SourceLine {
  std::string file;
  int number = 0;

  friend auto operator<=>(const SourceLine&, const SourceLine&) = default;
};

/// The kinds of instruction, by the part of the GPU that they keep busy.
enum class Activity : std::uint8_t {
  fp32,  ///< these three are add, multiply and fused multiply-add, and the exact divisions and roots made of them
  fp64,
  fp16,
  special_function,  ///< approximate reciprocal, root, exponential, logarithm, sine and cosine
  conversion,        ///< to or from a floating type; also counting and finding bits
  integer_division,  ///< and remainder, by a value that is not a constant
  integer_multiply,
  logic,  ///< bitwise operations, right shifts, comparisons, selection, minimum and maximum
  branch,
  shuffle,  ///< and warp reductions
  match,
  barrier,  ///< of a block
  fence,
  constant_load,
  global_load,  ///< the read of an asynchronous copy too
  global_store,
  global_atomic,
  shared_load,
  shared_store,  ///< the write of an asynchronous copy too
  shared_atomic,
  local_load,  ///< arrays indexed at run time, and spills
  local_store,
  texture_load,  ///< and surface loads
  surface_store,
  integer_add,  ///< and moves and left shifts, which several units can do
};
constexpr auto enum_names(Activity /*tag*/) {
  return std::array{"fp32",
                    "fp64",
                    "fp16",
                    "special_function",
                    "conversion",
                    "integer_division",
                    "integer_multiply",
                    "logic",
                    "branch",
                    "shuffle",
                    "match",
                    "barrier",
                    "fence",
                    "constant_load",
                    "global_load",
                    "global_store",
                    "global_atomic",
                    "shared_load",
                    "shared_store",
                    "shared_atomic",
                    "local_load",
                    "local_store",
                    "texture_load",
                    "surface_store",
                    "integer_add"};
}

/// The totals of one activity at one line, over a launch. A member that does not apply to the activity is 0.
struct Tally {
  Activity activity = Activity::logic;
  SourceLine line;
  bool is_estimated = false;  ///< the PTX hides it: an expanded division or root, a spill, a texture's addresses

  double instructions = 0;  ///< machine instructions, once a warp; for a memory access, the requests
  double lanes = 0;         ///< the same, once for each thread that took part
  double waits = 0;         ///< times that a warp could not go on without a result, so each costs a whole latency
  double flops = 0;         ///< a fused multiply-add is 2

  double useful_bytes = 0;  ///< the distinct bytes that each request named
  double sectors = 0;       ///< the 32-byte sectors that each request touched
  double lines = 0;         ///< the 128-byte lines that each request touched
  double l2_sectors = 0;    ///< sectors that reach L2: every store's, and a load's that miss a simulated L1
  double dram_sectors = 0;  ///< those of them that miss a simulated L2; a sector written twice in a row counts once

  double wavefronts = 0;        ///< the passes through the banks that shared memory needed
  double ideal_wavefronts = 0;  ///< the same without conflicts
  double collisions = 0;  ///< lanes of an atomic whose address a lower lane had too, unless the hardware merges them
};

/// Tallies of one kind are added together.
inline auto kind_of(const Tally& tally) { return std::tie(tally.activity, tally.is_estimated, tally.line); }

/// The members of a Tally that add up.
inline constexpr std::array tally_amounts{
    &Tally::instructions,     &Tally::lanes,     &Tally::waits,      &Tally::flops,        &Tally::useful_bytes,
    &Tally::sectors,          &Tally::lines,     &Tally::l2_sectors, &Tally::dram_sectors, &Tally::wavefronts,
    &Tally::ideal_wavefronts, &Tally::collisions};

struct LaunchCounts {
  std::string kernel;  ///< as the spec writes it
  std::string field;   ///< where the spec has the launch, such as "launches[1]"
  double share = 1;    ///< how much of it is in a trial's time: under 1 for a set-up that is reused
  double blocks = 0;
  int threads_per_block = 0;
  Resources resources;
  double code_instructions = 0;  ///< of its machine code, those that ran at least once
  double spill_bytes = 0;        ///< of a thread's local memory

  double blocks_without_memory = 0;  ///< that touched no global memory, texture or surface
  double blocks_without_stores = 0;  ///< that wrote to none; it includes those
  double warps_without_memory = 0;

  /// Of the warp that ran the most instructions, and the warp that waited for global memory most often.
  double longest_warp_instructions = 0;
  double longest_warp_global_waits = 0;

  /// Sorted by activity. Each activity's lighter lines are summed under an empty line.
  std::vector<Tally> tallies;
};

/// A macro knob that the source defines again, so that the code never sees the knob's value.
struct OverriddenMacro {
  std::string macro;
  std::string given;  ///< by the configuration
  std::string seen;   ///< by the code
  SourceLine line;
};

struct Counts {
  std::string failure;  ///< why there are no launches, if the counting run failed
  std::string data;     ///< the data set that was counted, the slowest one; empty if the spec names none
  std::vector<LaunchCounts> launches;
  std::vector<double> cleared_bytes;              ///< of each buffer that is zeroed as part of the timed work
  std::vector<std::string> not_counted;           ///< instructions that ran and are in no tally, such as "mma"
  std::map<std::string, double> unwritten_share;  ///< of the values of each output that was not covered
  std::vector<OverriddenMacro> overridden_macros;
  bool has_fp64_data = false;  ///< an input or an output holds doubles
  int method = 0;              ///< the version of the counting pass that made them
};

/// Adds `times` the amounts of `part`.
void accumulate(Tally& sum, const Tally& part, double times = 1);

/// The sum of a launch's tallies of one activity.
Tally total(const LaunchCounts& launch, Activity activity);

/// The same over a pipeline, with each launch at its share.
Tally total(const Counts& counts, Activity activity);

}  // namespace rooftune
