#include "tuner/gpu/measure.h"

#include "models/statistics.h"

namespace rooftune {
namespace {

/// Such as `[3, 7]`, or `[3, 7].y` in a vector.
std::string position_text(const Buffer& buffer, std::uint64_t scalar) {
  std::uint64_t element = scalar / buffer.type.lanes;
  std::vector<std::string> indices(buffer.shape.size());
  for (std::size_t axis = indices.size(); axis-- > 0; element /= buffer.shape[axis]) {
    indices[axis] = std::to_string(element % buffer.shape[axis]);
  }
  const std::string lane = formatted(".{}", std::string_view("xyzw").at(scalar % buffer.type.lanes));
  return formatted("[{}]{}", join(indices, ", "), buffer.type.lanes > 1 ? lane : "");
}

class Examination {
 public:
  Examination(const Measure& request, Bench& bench, Measurement& result)
      : request_(&request),
        bench_(&bench),
        result_(&result),
        pipeline_(request.executable, bench.harness, bench.workspace),
        loser_seconds_(request.loser_seconds.value_or(Timed{}.loser_seconds)) {}

  /// False if the candidate failed.
  bool take(const Exam& exam) {
    const Poison poison = [&](const Buffer& buffer, const Stored& stored) {
      const Answer& answer = exam.answers.at(buffer.name);
      bench_->harness.poison(stored, answer.values.stored, answer.unwritten.address());
    };
    pipeline_.stage(exam.inputs, poison);
    pipeline_.queue_setup();
    pipeline_.publish_setup();
    if (!passes(exam, "")) return false;
    result_->seconds.push_back(time(exam));

    // A pipeline that leaves state behind may be right, or do its work, only the first time.
    pipeline_.restore(exam.inputs);
    pipeline_.poison_outputs(poison);
    return passes(exam, " when run again");
  }

 private:
  bool passes(const Exam& exam, std::string_view occasion) {
    pipeline_.queue_run();
    synchronize();
    if (const auto trespass = pipeline_.trespass()) {
      result_->outcome = Outcome::out_of_bounds;
      result_->detail = formatted("{}{}{}", *trespass, on_data(exam), occasion);
      return false;
    }
    return std::ranges::all_of(exam.answers, [&](const auto& named) { return matches(named.second, exam, occasion); });
  }

  bool matches(const Answer& answer, const Exam& exam, std::string_view occasion) {
    const std::string& name = answer.buffer.name;
    const harness::Comparison found = bench_->harness.compare(pipeline_.result(name), answer.values.stored,
                                                              answer.relative_tolerance, answer.absolute_tolerance);
    if (found.mismatches == 0) return true;
    result_->outcome = Outcome::wrong_answer;
    result_->detail = formatted("{}{} is {:.9g}, not {:.9g}{}{}; {} of its {} values are wrong", name,
                                position_text(answer.buffer, found.first), found.got, found.expected, on_data(exam),
                                occasion, found.mismatches, answer.values.stored.scalars);
    // Rounded, so that variants which differ only by rounding agree.
    result_->output_signature =
        formatted("{} {} {:.2e} {:.1e}", name, found.first, found.got, static_cast<double>(found.mismatches));
    return false;
  }

  std::vector<double> time(const Exam& exam) {
    Timer& timer = bench_->timer;
    std::vector<double> seconds;
    const auto timing = [&] {
      seconds = sample(exam);
      if (!timer.clock_dropped()) return;
      seconds = sample(exam);
      result_->clock_dropped = timer.clock_dropped() || result_->clock_dropped;
    };
    if (!timer.run_alone(timing)) result_->card_was_shared = true;
    if (std::ranges::min(seconds) > loser_seconds_) loser_seconds_ = 0;
    return seconds;
  }

  std::vector<double> sample(const Exam& exam) {
    const Plan& plan = request_->executable.plan;
    Timed timed{.work = [&] { pipeline_.queue_run(); },
                .reset = [&] { pipeline_.restore(exam.inputs); },
                .cache = request_->cache,
                .loser_seconds = loser_seconds_};
    std::vector<double> seconds = bench_->timer.sample(timed);
    if (plan.setup.empty()) return seconds;
    timed.work = [&] { pipeline_.queue_setup(); };
    timed.most_samples = 0;
    const double setup_seconds = median(bench_->timer.sample(timed));
    for (double& run_seconds : seconds) run_seconds += setup_seconds / plan.setup_reuse;
    return seconds;
  }

  const Measure* request_;
  Bench* bench_;
  Measurement* result_;
  Pipeline pipeline_;
  double loser_seconds_;  ///< 0 once it has lost on one data set
};

Measurement examine(const Measure& request, Bench& bench) {
  Measurement result;
  try {
    Examination examination(request, bench, result);
    for (const Exam& exam : bench.exams.sets) {
      if (!examination.take(exam)) break;
    }
  } catch (const OutOfMemory& error) {
    bench.workspace = {};
    return {.outcome = Outcome::launch_failed, .detail = error.what(), .is_transient = true};
  } catch (const Error& error) {
    return {.outcome = Outcome::launch_failed, .detail = error.what()};
  }
  return result;
}

}  // namespace

std::vector<std::string> prepare(const Prepare& request, Bench& bench) {
  bench.exams = {};
  bench.workspace = {};
  Workspace workspace;
  bench.exams = prepare_exams(request, bench.harness, workspace);
  bench.workspace = std::move(workspace);
  return bench.exams.warnings;
}

Measurement measure(const Measure& request, Bench& bench) {
  Measurement result = examine(request, bench);
  // It may fit now that the workspace has let go of what earlier candidates needed.
  if (result.is_transient) result = examine(request, bench);
  // A refusal leaves the context usable. A fault does not, and shows in whichever call comes next.
  if (const CUresult status = driver().synchronize(nullptr); status != CUDA_SUCCESS) {
    result.outcome = Outcome::faulted;
    result.detail = error_name(status);
    result.worker_spoiled = true;
  } else if (const auto damage = bench.exams.seals.broken(bench.harness)) {
    result.outcome = Outcome::out_of_bounds;
    result.detail = *damage;
    result.worker_spoiled = true;
  }
  if (result.outcome != Outcome::correct) result.seconds.clear();
  return result;
}

}  // namespace rooftune
