#include "tuner/counting/instrument.h"

#include <algorithm>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include "tuner/counting/probe_code.h"
#include "tuner/support/text.h"

namespace rooftune::counting {
namespace {

constexpr int word_bytes = 4;
constexpr int sector_bytes = 32;
constexpr int line_bytes = 128;

/// The counters of the warps that pass a place, and of their lanes.
struct Passes {
  std::size_t warps = 0;
  std::size_t lanes = 0;
};

double instructions_of(const Step& step) {
  const auto add = [](double sum, const Cost& cost) { return sum + cost.instructions; };
  return std::accumulate(step.costs.begin(), step.costs.end(), step.accesses.empty() ? 0.0 : 1.0, add);
}

double instructions_of(std::span<const Step> steps) {
  return std::accumulate(steps.begin(), steps.end(), 0.0,
                         [](double sum, const Step& step) { return sum + instructions_of(step); });
}

Passage passage_of(std::span<const Step> block) {
  Passage passage{.instructions = instructions_of(block)};
  for (const Step& step : block) {
    for (const Activity wait : {Activity::global_load, Activity::global_atomic, Activity::texture_load}) {
      passage.global_waits += static_cast<int>(std::ranges::count(step.waits, wait));
    }
    // A function that is called keeps its own record, and an unmodelled instruction may do anything.
    if (step.instruction->name() == "call" || !step.is_modelled) passage.touches_memory = passage.stores = true;
    for (const MemoryAccess& access : step.accesses) {
      if (access.space != MemorySpace::global && access.space != MemorySpace::image) continue;
      passage.touches_memory = true;
      passage.stores = passage.stores || access.direction != Direction::load;
    }
  }
  if (block.front().polls) passage = {.touches_memory = passage.touches_memory};
  return passage;
}

/// Writes the probes of one function.
class Prober {
 public:
  Prober(const ptx::Module& module, const ptx::Function& function, Probes& probes)
      : module_(&module), function_(&function), probes_(&probes) {}

  std::vector<std::string> probe(const std::vector<Step>& steps, const MachineCode& code) {
    std::vector<std::string> in_front;
    const double all_instructions = instructions_of(steps);
    for (auto start = steps.begin(); start != steps.end();) {
      const auto end = std::find_if(
          start, steps.end(), [&](const Step& step) { return step.instruction->block != start->instruction->block; });
      const std::span<const Step> block(start, end);
      ProbeCode code_of_block("");
      const Passes passes = count_passes(code_of_block);
      add_spills(passes, code, instructions_of(block) / all_instructions, start->instruction->line);
      std::string opening = code_of_block.finish() + note_passage(passage_of(block));
      for (const Step& step : block) in_front.push_back(std::exchange(opening, "") + probe_step(step, passes));
      start = end;
    }
    return in_front;
  }

 private:
  std::size_t new_counter() {
    probes_->weights.emplace_back();
    return probes_->weights.size() - 1;
  }

  /// Each count of the counter adds `amount` to that member of the tally that is like `kind`.
  void weigh(std::size_t counter, const Tally& kind, double Tally::* member, double amount) {
    if (amount == 0) return;
    std::vector<Tally>& weights = probes_->weights[counter];
    const auto known =
        std::ranges::find_if(weights, [&](const Tally& weight) { return kind_of(weight) == kind_of(kind); });
    (known != weights.end() ? *known : weights.emplace_back(kind)).*member += amount;
  }

  std::size_t counter_of(const Tally& kind, double Tally::* member, double amount = 1) {
    const std::size_t counter = new_counter();
    weigh(counter, kind, member, amount);
    return counter;
  }

  Passes count_passes(ProbeCode& code) {
    const Passes passes{.warps = new_counter(), .lanes = new_counter()};
    code.count_warps(passes.warps);
    code.count_lanes(passes.lanes);
    return passes;
  }

  void weigh_instructions(const Passes& passes, const Tally& kind, double instructions) {
    weigh(passes.warps, kind, &Tally::instructions, instructions);
    weigh(passes.lanes, kind, &Tally::lanes, instructions);
  }

  /// Only ptxas knows where it spills, so a block gets its share of the function's.
  void add_spills(const Passes& passes, const MachineCode& code, double share, const SourceLine& line) {
    for (const auto& [activity, bytes] :
         {std::pair{Activity::local_store, code.spill_store_bytes}, {Activity::local_load, code.spill_load_bytes}}) {
      const Tally kind{.activity = activity, .line = line, .is_estimated = true};
      const double words = share * bytes / word_bytes;
      weigh_instructions(passes, kind, words);
      weigh(passes.lanes, kind, &Tally::useful_bytes, words * word_bytes);
      weigh(passes.warps, kind, &Tally::sectors, words * line_bytes / sector_bytes);
      weigh(passes.warps, kind, &Tally::lines, words);
    }
  }

  std::string probe_step(const Step& step, const Passes& block) {
    const ptx::Instruction& instruction = *step.instruction;
    std::string text;
    Passes taking_part = block;
    if (!instruction.guard.empty() &&
        std::ranges::any_of(step.costs, [](const Cost& cost) { return cost.flops > 0; })) {
      ProbeCode code(instruction.guard);
      taking_part = count_passes(code);
      text = code.finish();
    }
    for (const Cost& cost : step.costs) {
      const Tally kind{.activity = cost.activity, .line = instruction.line, .is_estimated = cost.is_estimated};
      weigh_instructions(block, kind, cost.instructions);
      weigh(taking_part.lanes, kind, &Tally::flops, cost.flops);
    }
    for (const Activity wait : step.waits)
      weigh(block.warps, {.activity = wait, .line = instruction.line}, &Tally::waits, 1);
    for (const MemoryAccess& access : step.accesses) text += probe_access(instruction, access, block);
    if (!step.is_modelled) probes_->unmodelled[unmodelled_name(instruction)].push_back(block.warps);
    if (const auto callee = outside_callee(instruction)) probes_->unmodelled[*callee].push_back(block.warps);
    if (function_->is_kernel && (instruction.name() == "ret" || instruction.name() == "exit"))
      text += exit_probe(instruction.guard);
    return text;
  }

  /// Such as vprintf, which the driver links in and which therefore has no probes.
  [[nodiscard]] std::optional<std::string> outside_callee(const ptx::Instruction& instruction) const {
    if (instruction.name() != "call") return std::nullopt;
    const std::string& callee = instruction.operands.at(instruction.operands.at(0).starts_with('(') ? 1 : 0);
    const bool is_known = std::ranges::count(module_->functions, callee, &ptx::Function::symbol) > 0;
    return is_known || callee.starts_with('%') ? std::nullopt : std::optional(callee);
  }

  static std::string unmodelled_name(const ptx::Instruction& instruction) {
    if (instruction.has("bulk")) return instruction.name() + ".async.bulk";
    return instruction.name() + (instruction.has("async") ? ".async" : "");
  }

  std::string probe_access(const ptx::Instruction& instruction, const MemoryAccess& access, const Passes& block) {
    ProbeCode code(instruction.guard, access, *function_);
    const Passes passes = instruction.guard.empty() && !is_conditional(access) ? block : count_passes(code);
    const Tally kind{.activity = activity_of(access), .line = instruction.line, .is_estimated = access.is_estimated};
    weigh_instructions(passes, kind, 1);
    if (access.space == MemorySpace::shared) {
      probe_banks(code, access, kind, passes);
    } else {
      probe_sectors(code, access, kind, passes);
    }
    return code.finish();
  }

  void count_addresses(ProbeCode& code, const MemoryAccess& access, const Tally& kind, const Passes& passes) {
    const std::size_t addresses = counter_of(kind, &Tally::useful_bytes, access.bytes);
    code.count_ranges(addresses, access.space == MemorySpace::local ? word_bytes : access.bytes);
    if (access.direction != Direction::atomic || (access.merges_lanes && access.space == MemorySpace::shared)) return;
    weigh(passes.lanes, kind, &Tally::collisions, 1);
    weigh(addresses, kind, &Tally::collisions, -1);
  }

  void probe_sectors(ProbeCode& code, const MemoryAccess& access, const Tally& kind, const Passes& passes) {
    const bool is_local = access.space == MemorySpace::local;
    const double repeats = is_local ? std::max(1, access.bytes / word_bytes) : 1;
    // L1 has the banks of shared memory, and the parts of a vector access can meet in them.
    if (access.space == MemorySpace::global && access.bytes > word_bytes && access.bytes <= widest_access_bytes) {
      code.count_ideal_wavefronts(counter_of(kind, &Tally::ideal_wavefronts), access);
      code.count_wavefronts(counter_of(kind, &Tally::wavefronts), access);
    }
    count_addresses(code, access, kind, passes);
    code.count_ranges(counter_of(kind, &Tally::lines, repeats), line_bytes);
    const std::size_t sectors = counter_of(kind, &Tally::sectors, repeats);
    code.count_ranges(sectors, sector_bytes);
    if (is_local) return;
    if (access.skips_l1) {
      weigh(sectors, kind, &Tally::l2_sectors, 1);
    } else {
      code.count_l1_misses(counter_of(kind, &Tally::l2_sectors));
    }
    code.count_l2_misses(counter_of(kind, &Tally::dram_sectors), access.direction);
  }

  void probe_banks(ProbeCode& code, const MemoryAccess& access, const Tally& kind, const Passes& passes) {
    // A round of a compare-and-swap loop reads, waits, swaps and branches.
    const double passes_per_round = access.retries ? 2 : 1;
    if (access.direction == Direction::atomic) count_addresses(code, access, kind, passes);
    if (access.bytes > word_bytes) {
      code.count_ideal_wavefronts(counter_of(kind, &Tally::ideal_wavefronts, passes_per_round), access);
    } else {
      weigh(passes.warps, kind, &Tally::ideal_wavefronts, passes_per_round);
    }
    const std::size_t wavefronts = counter_of(kind, &Tally::wavefronts, passes_per_round);
    code.count_wavefronts(wavefronts, access);
    if (access.retries) weigh(wavefronts, kind, &Tally::waits, passes_per_round);
  }

  const ptx::Module* module_;
  const ptx::Function* function_;
  Probes* probes_;
};

}  // namespace

Instrumented instrument(const ptx::Module& module, const std::vector<MachineCode>& codes, const Target& target) {
  Probes probes;
  probes.weights.resize(probe_memory::fixed_counters);
  std::vector<ptx::Additions> additions;
  for (const ptx::Function& function : module.functions) {
    const MachineCode& code = codes.at(additions.size());
    additions.push_back({.in_front = Prober(module, function, probes).probe(steps_of(function, code, target), code)});
  }
  for (ptx::Additions& added : additions) added.at_start = probe_registers(probes.weights.size());
  return {.ptx = print(module, probe_variables(probes.weights.size()), additions), .probes = std::move(probes)};
}

}  // namespace rooftune::counting
