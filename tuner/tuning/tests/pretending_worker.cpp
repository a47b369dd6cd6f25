// A worker that really compiles, and pretends to have a GPU on which the knobs decide what happens: see pretended.h.
#include <unistd.h>

#include <csignal>
#include <fstream>
#include <thread>

#include "tuner/compile/build.h"
#include "tuner/protocol/channel.h"
#include "tuner/support/errors.h"
#include "tuner/support/json.h"
#include "tuner/support/tests/example.h"
#include "tuner/support/tests/testing.h"

namespace rooftune::testing {
namespace {

/// Without a core dump.
void crash() { raise(SIGKILL); }

bool has_fate(const Plan& plan, const std::string& fate) {
  return plan.knobs.contains("fate") && plan.knobs.at("fate") == Scalar(fate);
}

Path beside(const Plan& plan, const std::string& name) { return Path(plan.source).parent_path() / name; }

/// If the file `hold_<phase>` is beside the kernel, renames it `held`, and waits for as long as that is there.
void hold(const Plan& plan, const std::string& phase) {
  std::error_code absent;
  std::filesystem::rename(beside(plan, "hold_" + phase), beside(plan, "held"), absent);
  while (!absent && std::filesystem::exists(beside(plan, "held")))
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
}

Device device_of(const Json& card) {
  Device device = example_profile().device;
  device.name = card.value("name", device.name);
  return device;
}

/// PRETENDED_CARDS may list the cards in JSON. Each may have a `name`, a `uuid` (it then logs to the file `cards`), a
/// `slowness` that multiplies its times, the `milliseconds` that a measurement takes, the `largest_size` that fits,
/// `is_shared` and `is_under_mps`.
class Pretender {
 public:
  Reply operator()(const DescribeCompiler& request) { return describe_compiler(request.compiler); }
  Reply operator()(const ListDevices& /*request*/) {
    DeviceList list;
    for (const Json& card : cards_) {
      list.cards.push_back({device_of(card), card.value("uuid", ""), card.value("is_under_mps", false)});
    }
    return list;
  }

  Reply operator()(const Claim& /*request*/) { return Done{}; }
  Reply operator()(const Wait& request) {
    std::this_thread::sleep_for(std::chrono::duration<double>(request.seconds));
    return Done{};
  }

  Reply operator()(const Calibrate& /*request*/) {
    Profile profile = example_profile();
    profile.device = device_of(card_);
    return profile;
  }

  Reply operator()(const Build& request) {
    if (has_fate(request.plan, "crashes_compiler")) crash();
    if (!request.with_probes) return build_plan(request, BinaryCache(shared_folder() / "rooftune/binaries"));
    hold(request.plan, "counting");
    return Built{.error = "there is no GPU to count on"};
  }

  Reply operator()(const Batch& request) {
    for (const Plan& plan : request.plans) {
      if (has_fate(plan, "crashes_compiler")) crash();
    }
    return build_batch(request, BinaryCache(shared_folder() / "rooftune/binaries"));
  }

  Reply operator()(const OpenDevice& request) {
    card_ = cards_.at(request.ordinal);
    return Done{};
  }

  Reply operator()(const Prepare& request) {
    if (card_.is_null()) throw EnvironmentError("the device was not opened");
    seed_.reset();
    const std::int64_t size = request.reference.value().plan.buffers.front().shape.front();
    if (size > card_.value("largest_size", size)) throw OutOfMemory("the GPU has too little free memory");
    if (has_fate(request.reference.value().plan, "crashes")) crash();
    seed_ = request.workload.seed;
    data_sets_ = request.workload.data.size();
    return Done{};
  }

  Reply operator()(const Measure& request) {
    if (!seed_) throw EnvironmentError("this worker has no data");
    const Plan& plan = request.executable.plan;
    hold(plan, seed_ == 1 ? "measuring" : "confirming");
    const std::int64_t size = plan.buffers.front().shape.front();
    std::ofstream(beside(plan, "measured"), std::ios::app)
        << formatted("seed {} size {} {}\n", *seed_, size, to_text(plan.knobs));
    if (card_.contains("uuid")) {
      std::ofstream(beside(plan, "cards"), std::ios::app)
          << formatted("{} seed {} {}\n", card_.value("uuid", ""), *seed_, to_text(plan.knobs));
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(card_.value("milliseconds", 0)));
    if (has_fate(plan, "crashes")) crash();
    if (has_fate(plan, "hangs")) pause();
    if (has_fate(plan, "faults")) {
      seed_.reset();
      return Measurement{.outcome = Outcome::faulted, .worker_spoiled = true};
    }
    if (has_fate(plan, "errs") || (has_fate(plan, "errs_on_fresh_data") && seed_ != 1) ||
        (has_fate(plan, "errs_at_odd_sizes") && size % 2 == 1)) {
      return Measurement{.outcome = Outcome::wrong_answer, .detail = "output[0] is 1, not 2"};
    }
    return timed(static_cast<double>(std::get<std::int64_t>(plan.knobs.at("microseconds"))) * 1e-6);
  }

  Reply operator()(const Count& /*request*/) { return Counted{.failure = "there is no GPU to count on"}; }

 private:
  /// The second data set takes twice as long as the first, and so on.
  [[nodiscard]] Measurement timed(double seconds) const {
    Measurement measurement{.card_was_shared = card_.value("is_shared", false)};
    for (std::size_t set = 1; set <= data_sets_; ++set) {
      measurement.seconds.emplace_back(3, seconds * card_.value("slowness", 1.0) * static_cast<double>(set));
    }
    return measurement;
  }

  Json cards_ = Json::parse(std::getenv("PRETENDED_CARDS") != nullptr ? std::getenv("PRETENDED_CARDS") : "[{}]");
  Json card_;  ///< the one that is open
  std::optional<std::uint64_t> seed_;
  std::size_t data_sets_ = 0;
};

}  // namespace
}  // namespace rooftune::testing

// NOLINTNEXTLINE(bugprone-exception-escape): only if a test sets PRETENDED_CARDS wrongly
int main() {
  rooftune::testing::Pretender pretender;
  rooftune::serve([&](const rooftune::Request& request) { return std::visit(pretender, request); });
}
