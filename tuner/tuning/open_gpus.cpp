#include "tuner/tuning/open_gpus.h"

#include <algorithm>

#include "tuner/support/log.h"

namespace rooftune {
namespace {

using Workers = std::vector<std::unique_ptr<Worker>>;

DeviceList receive_devices(Worker& worker) {
  DeviceList list = answer_or_throw(worker.receive<DeviceList>(), "no usable GPU: starting the driver");
  if (list.cards.empty()) throw EnvironmentError("no usable GPU: the NVIDIA driver lists none");
  return list;
}

/// A site without a GPU only compiles, as long as another has one.
std::vector<std::vector<Card>> cards_seen_by(const Workers& workers) {
  for (const auto& worker : workers) worker->send(ListDevices{}, driver_deadline_seconds);
  std::vector<std::vector<Card>> seen(workers.size());
  std::vector<std::string> reasons;
  for (std::size_t site = 0; site < workers.size(); ++site) {
    try {
      seen[site] = receive_devices(*workers[site]).cards;
    } catch (const EnvironmentError& error) {
      reasons.emplace_back(error.what());
    }
  }
  if (reasons.size() == workers.size()) throw EnvironmentError("{}", reasons.back());
  if (!reasons.empty()) log_note(formatted("{} of {} ranks see no GPU", reasons.size(), workers.size()));
  return seen;
}

}  // namespace

DeviceList find_devices(Worker& worker) {
  worker.send(ListDevices{}, driver_deadline_seconds);
  return receive_devices(worker);
}

std::vector<std::vector<Gpu>> open_gpus(Compilers& compilers, const CardChoice& choice) {
  const std::vector<Site>& sites = compilers.sites();
  Workers listers;
  for (const Site& site : sites) listers.push_back(std::make_unique<Worker>(site));
  const std::vector<std::vector<Card>> seen = cards_seen_by(listers);

  std::vector<std::vector<Gpu>> models;
  for (const std::vector<Slot>& slots : choose_cards(seen, choice)) {
    std::vector<Gpu>& gpus = models.emplace_back();
    for (const auto& [site, ordinal] : slots) {
      // The worker that listed a site's cards has the driver running, so it measures on the first of them.
      auto worker = listers[site] ? std::move(listers[site]) : std::make_unique<Worker>(sites[site]);
      gpus.emplace_back(compilers, std::move(worker), ordinal, seen[site][ordinal].device);
    }
  }
  compilers.dispatch();
  return models;
}

Gpu open_gpu(Compilers& compilers, const CardChoice& choice) {
  if (names_several(choice)) throw InputError("--device: only `tune` takes several GPUs (name one)");
  return std::move(open_gpus(compilers, choice).front().front());
}

}  // namespace rooftune
