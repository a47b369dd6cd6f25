// A worker process. The supervisor asks some only to compile, and one only to measure.
#include <csignal>
#include <memory>
#include <mutex>
#include <thread>

#include "tuner/compile/build.h"
#include "tuner/counting/build.h"
#include "tuner/gpu/calibrate.h"
#include "tuner/gpu/count.h"
#include "tuner/gpu/countdown.h"
#include "tuner/gpu/devices.h"
#include "tuner/gpu/measure.h"
#include "tuner/gpu/turn.h"
#include "tuner/protocol/channel.h"

namespace rooftune {
namespace {

BinaryCache cache() { return BinaryCache(cache_folder() / "binaries"); }

class Answers {
 public:
  Reply answer(const Request& request) {
    if (const auto* claim = std::get_if<Claim>(&request)) return (*this)(*claim);
    // A request leaves the card quiet: even one that throws waits for its work, by freeing its memory.
    const std::unique_lock<CardLock> card = turn_.use();
    // The supervisor ends a worker that overruns, unless it is stopped or is itself waiting for this card.
    const std::jthread watchdog =
        card ? count_down(deadline_seconds_ + grace_seconds, [] { raise(SIGALRM); }) : std::jthread();
    return std::visit(*this, request);
  }

  Reply operator()(const DescribeCompiler& request) { return describe_compiler(request.compiler); }
  Reply operator()(const Batch& request) { return build_batch(request, cache()); }
  Reply operator()(const Build& request) {
    return request.with_probes ? build_with_probes(request, cache()) : build_plan(request, cache());
  }
  Reply operator()(const ListDevices& /*request*/) { return list_devices(); }

  Reply operator()(const Claim& request) {
    turn_.claim(uuid_of(request.ordinal));
    deadline_seconds_ = request.deadline_seconds;
    return Done{};
  }

  Reply operator()(const Wait& request) {
    std::this_thread::sleep_for(std::chrono::duration<double>(request.seconds));
    return Done{};
  }

  Reply operator()(const OpenDevice& request) {
    use_device(request.ordinal);
    if (request.harness_cubin.bytes.empty()) return Done{};
    bench_ = std::make_unique<Bench>(request.harness_cubin, list_devices().cards.at(request.ordinal).device);
    return Done{};
  }

  Reply operator()(const Calibrate& request) { return calibrate(request.probes_cubin, bench_->harness, bench_->timer); }
  Reply operator()(const Prepare& request) { return Done{prepare(request, *bench_)}; }
  Reply operator()(const Measure& request) { return measure(request, *bench_); }
  Reply operator()(const Count& request) { return count(request, *bench_); }

 private:
  static constexpr double grace_seconds = 0.5;

  double deadline_seconds_ = 0;  ///< of the request that follows a claim
  Turn turn_{Claim::lapse_seconds};
  std::unique_ptr<Bench> bench_;
};

}  // namespace
}  // namespace rooftune

int main() {
  std::signal(SIGALRM, SIG_DFL);
  rooftune::Answers answers;
  rooftune::serve([&](const rooftune::Request& request) { return answers.answer(request); });
}
