#include "rooftune/rooftune.h"

#include <cmath>

#include "tuner/output/phrases.h"
#include "tuner/tuning/stored.h"
#include "tuner/tuning/tune.h"

namespace rooftune::api {
namespace {

/// The internal exceptions' types are hidden from the caller, who could not catch them by name.
template <class Action>
auto with_public_errors(const Action& action) {
  try {
    return action();
  } catch (const rooftune::InputError& error) {
    throw InputError(error.what());
  } catch (const std::exception& error) {
    throw EnvironmentError(error.what());
  }
}

bool is_amount(double number) { return std::isfinite(number) && number >= 0; }

Bound public_bound(const rooftune::Bound& bound) {
  return {.floor_seconds = bound.floor_seconds,
          .attainable_seconds = bound.attainable_seconds,
          .limiter = std::string(name_of(bound.limiter))};
}

std::optional<Winner> public_winner(const rooftune::Result& result) {
  const std::optional<Timing> timing = timing_of(result.winner);
  if (!timing) return std::nullopt;
  return Winner{.knobs = result.winner.value().configuration,
                .seconds = timing->seconds,
                .efficiency = efficiency(result.bound, timing->seconds),
                .verdict = std::string(name_of(verdict(result.bound, timing->seconds)))};
}

std::vector<Result> public_results(const std::vector<Entry>& entries) {
  std::vector<Result> results;
  for (const Entry& entry : entries) {
    const Subject& subject = entry.result.subject;
    results.push_back({.device = entry.profile.device.name,
                       .problem = subject.problem,
                       .fields = subject.fields,
                       .warm_cache = subject.cache == CacheMode::warm,
                       .is_measured = origin_of(entry) == Origin::measured,
                       .is_verified = subject.has_reference,
                       .bound = public_bound(entry.result.bound),
                       .winner = public_winner(entry.result),
                       .stale_reason = entry.stale_reason});
  }
  return results;
}

TuneOptions options_for(const TuneRequest& request) {
  TuneOptions options{.problems = request.problems,
                      .store = request.store,
                      .cards = {.devices = request.device},
                      .cache = request.warm_cache ? CacheMode::warm : CacheMode::cold};
  if (!request.kernel.empty()) options.kernels.push_back(request.kernel);
  options.search.seed = request.seed;
  options.search.max_trials = request.max_trials;
  options.search.budget_seconds = request.budget_seconds;
  return options;
}

}  // namespace

std::vector<Result> tune(const TuneRequest& request) {
  if (request.kernel.empty() && request.replay.empty()) throw InputError("tune: name a kernel, or a file to replay");
  if (request.max_trials == 0U) throw InputError("tune: max_trials must be at least 1");
  if (!is_amount(request.budget_seconds.value_or(0))) throw InputError("tune: budget_seconds must be finite, from 0");
  return with_public_errors([&] {
    const TuneOptions options = options_for(request);
    return public_results(request.replay.empty() ? rooftune::tune(options) : replay(request.replay, options));
  });
}

std::vector<Result> look_up(const std::string& kernel, const std::string& device, const std::string& store) {
  return with_public_errors([&] {
    Catalog catalog;
    Compilers compilers({});
    const StoreQuery query{.store = store, .kernels = {kernel}, .device = device};
    return public_results(load_stored(query, catalog, compilers).entries);
  });
}

Bound bound(const Work& work, const std::string& device, const std::string& store) {
  if (device.empty()) throw InputError("bound: name a device (`rooftune devices` lists them)");
  for (const double amount : {work.read_bytes, work.write_bytes, work.fp32_flops, work.fp64_flops, work.fp16_flops}) {
    if (!is_amount(amount)) throw InputError("bound: bytes and operations must be finite, from 0");
  }
  const rooftune::Work compulsory{.read_bytes = work.read_bytes,
                                  .write_bytes = work.write_bytes,
                                  .flops = work.fp32_flops,
                                  .fp64_flops = work.fp64_flops,
                                  .fp16_flops = work.fp16_flops};
  return with_public_errors(
      [&] { return public_bound(rooftune::bound(compulsory, stored_profile(store, device), CacheMode::cold)); });
}

}  // namespace rooftune::api
