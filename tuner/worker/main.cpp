// A worker process. The supervisor asks some only to compile, and one only to measure.
#include <memory>
#include <mutex>
#include <thread>

#include "tuner/compile/build.h"
#include "tuner/counting/build.h"
#include "tuner/gpu/calibrate.h"
#include "tuner/gpu/card_lock.h"
#include "tuner/gpu/count.h"
#include "tuner/gpu/devices.h"
#include "tuner/gpu/measure.h"
#include "tuner/protocol/channel.h"

namespace rooftune {
namespace {

BinaryCache cache() { return BinaryCache(cache_folder() / "binaries"); }

class Answers {
 public:
  Reply answer(const Request& request) {
    if (std::holds_alternative<Claim>(request)) claim_ = {};
    // A request leaves the card quiet: even one that throws waits for its work, by freeing its memory.
    const std::unique_lock<CardLock> turn = std::move(claim_);
    return std::visit(*this, request);
  }

  Reply operator()(const DescribeCompiler& request) { return describe_compiler(request.compiler); }
  Reply operator()(const Batch& request) { return build_batch(request, cache()); }
  Reply operator()(const Build& request) {
    return request.with_probes ? build_with_probes(request, cache()) : build_plan(request, cache());
  }
  Reply operator()(const ListDevices& /*request*/) { return list_devices(); }

  Reply operator()(const Claim& request) {
    claim_ = std::unique_lock(locks_.try_emplace(request.ordinal, uuid_of(request.ordinal)).first->second);
    return Done{};
  }

  Reply operator()(const Wait& request) {
    std::this_thread::sleep_for(std::chrono::duration<double>(request.seconds));
    return Done{};
  }

  Reply operator()(const OpenDevice& request) {
    use_device(request.ordinal);
    bench_ = std::make_unique<Bench>(request.harness_cubin, list_devices().cards.at(request.ordinal).device);
    return Done{};
  }

  Reply operator()(const Calibrate& request) { return calibrate(request.probes_cubin, bench_->harness, bench_->timer); }
  Reply operator()(const Prepare& request) { return Done{prepare(request, *bench_)}; }
  Reply operator()(const Measure& request) { return measure(request, *bench_); }
  Reply operator()(const Count& request) { return count(request, *bench_); }

 private:
  std::map<int, CardLock> locks_;  ///< by ordinal
  std::unique_lock<CardLock> claim_;
  std::unique_ptr<Bench> bench_;
};

}  // namespace
}  // namespace rooftune

int main() {
  rooftune::Answers answers;
  rooftune::serve([&](const rooftune::Request& request) { return answers.answer(request); });
}
