#include "tuner/tuning/build_queue.h"

#include <algorithm>
#include <utility>

#include "tuner/protocol/macros_in_use.h"
#include "tuner/support/hash.h"
#include "tuner/support/text.h"

namespace rooftune {
namespace {

std::string siblings_key(const Build& build) {
  return digest({build.sources.digest, join(build.flags, "\n"), name_of(build.compiler),
                 formatted("{} {}", build.compute_capability, build.with_probes)});
}

std::string program_key(const Plan& plan, const Siblings& siblings) {
  std::string text = siblings_key(siblings.common) + to_text(named_knobs(plan, siblings.identifiers));
  for (const auto& [name, value] : macros_in_use(plan, siblings.common, siblings.identifiers))
    text += formatted("\n{} {}", name, value);
  for (const auto* launches : {&plan.setup, &plan.launches}) {
    for (const Launch& launch : *launches) text += "\n" + launch.kernel;
  }
  return digest({text});
}

}  // namespace

void BuildQueue::add(std::uint64_t ticket, Build build, BuildTerms terms) {
  QueuedBuild& queued =
      waiting_.emplace_back(QueuedBuild{.ticket = ticket,
                                        .terms = terms,
                                        .plan = std::exchange(build.plan, {}),
                                        .goes_alone = terms.urgency == Urgency::now || build.with_probes});
  const auto [entry, is_new] = siblings_.try_emplace(siblings_key(build));
  queued.siblings = &entry->second;
  if (is_new) {
    queued.siblings->common = std::move(build);
    queued.siblings->identifiers = identifiers_in(queued.siblings->common.sources);
  }
  queued.program = program_key(queued.plan, *queued.siblings);
}

void BuildQueue::retry(QueuedBuild build) {
  build.goes_alone = true;
  waiting_.push_front(std::move(build));
}

QueuedBuild* BuildQueue::find(std::uint64_t ticket) {
  const auto found = std::ranges::find(waiting_, ticket, &QueuedBuild::ticket);
  return found == waiting_.end() ? nullptr : &*found;
}

void BuildQueue::remove(std::uint64_t ticket) {
  waiting_.remove_if([&](const QueuedBuild& build) { return build.ticket == ticket; });
}

const QueuedBuild* BuildQueue::next(const std::set<std::string>& compiling) const {
  const QueuedBuild* first = nullptr;
  for (const QueuedBuild& build : waiting_) {
    const bool is_ahead = first == nullptr || build.terms.urgency < first->terms.urgency;
    if (is_ahead && !compiling.contains(build.program)) first = &build;
  }
  return first;
}

std::vector<QueuedBuild> BuildQueue::take(std::set<std::string> compiling, std::size_t workers) {
  const QueuedBuild& first = *next(compiling);
  compiling.insert(first.program);
  std::vector<std::uint64_t> tickets{first.ticket};
  const auto add_partners = [&](bool of_any_macros) {
    for (const QueuedBuild& other : waiting_) {
      if (first.goes_alone || other.goes_alone || other.siblings != first.siblings) continue;
      if ((of_any_macros || other.plan.macros == first.plan.macros) && compiling.insert(other.program).second)
        tickets.push_back(other.ticket);
    }
  };
  add_partners(false);
  // Fewer sources can be batched across macros, and a failure at that would end the other batches too.
  first.siblings->share_macros = first.siblings->share_macros || tickets.size() > 1;
  if (!first.siblings->share_macros && first.siblings->costs.are_light()) add_partners(true);
  tickets.resize(std::min(first.siblings->costs.batch_size(), (tickets.size() + workers - 1) / workers));

  std::vector<QueuedBuild> batch;
  for (const std::uint64_t ticket : tickets) {
    batch.push_back(std::move(*find(ticket)));
    remove(ticket);
  }
  return batch;
}

}  // namespace rooftune
