#include "tuner/tuning/gpu.h"

#include <limits>
#include <utility>

#include "tuner/support/log.h"

namespace rooftune {

Gpu::Gpu(Compilers& compilers, std::unique_ptr<Worker> worker, int ordinal, Device device)
    : compilers_(&compilers),
      worker_(std::move(worker)),
      ordinal_(ordinal),
      device_(std::move(device)),
      harness_ticket_(submit_own("harness/harness.cuh")) {}

std::string Gpu::label() const {
  const int rank = worker_->site().rank;
  return rank == 0 ? formatted("GPU {}", ordinal_) : formatted("GPU {} of rank {}", ordinal_, rank);
}

void Gpu::await_worker() {
  while (compilers_->advance({worker_.get()}) == nullptr) {
  }
}

template <class Answer>
std::variant<Answer, Loss> Gpu::wait() {
  await_worker();
  return worker_->receive<Answer>();
}

template <class Question>
std::variant<typename Question::Answer, Loss> Gpu::ask(const Question& question, double deadline_seconds) {
  worker_->send(question, deadline_seconds);
  return wait<typename Question::Answer>();
}

std::variant<Done, Loss> Gpu::wait_for_turn(double deadline_seconds) {
  constexpr double silent_seconds = 5;
  worker_->send(Claim{.ordinal = ordinal_, .deadline_seconds = deadline_seconds}, silent_seconds);
  await_worker();
  if (worker_->busy_seconds() >= silent_seconds) {
    log_note(formatted("waiting for {}, which another rooftune process is using", label()));
    worker_->set_deadline(std::numeric_limits<double>::infinity());
  }
  return wait<Done>();
}

std::variant<Done, Loss> Gpu::claim(double deadline_seconds) {
  const Stopwatch stopwatch;
  const std::variant<Done, Loss> answer = wait_for_turn(deadline_seconds);
  // An answer that may be old is renewed, so that the next request does not spend its deadline on waiting.
  const bool may_lapse = std::holds_alternative<Done>(answer) && stopwatch.seconds() > Claim::lapse_seconds / 2;
  return may_lapse ? wait_for_turn(deadline_seconds) : answer;
}

void Gpu::claim_or_replace(double deadline_seconds, const std::function<void()>& set_up) {
  if (is_open_ && worker_->is_running() && std::holds_alternative<Done>(claim(deadline_seconds))) return;
  set_up();
  answer_or_throw(claim(deadline_seconds), "waiting for the GPU");
}

Compilers::Ticket Gpu::submit_own(const std::string& file) {
  return compilers_->submit({.sources = generated_sources(formatted("#include \"{}\"\n", file)),
                             .compute_capability = device_.compute_capability});
}

Blob Gpu::take_own(Compilers::Ticket ticket) {
  Built built = compilers_->take(ticket);
  if (!built.executable) {
    throw EnvironmentError("{} cannot compile for the {}: {}", compilers_->version(), device_.name, built.error);
  }
  return std::move(built.executable->cubin);
}

void Gpu::open() {
  const auto open_with = [&](const Blob& harness) {
    answer_or_throw(claim(driver_deadline_seconds), "waiting for the GPU");
    answer_or_throw(ask(OpenDevice{.ordinal = ordinal_, .harness_cubin = harness}, driver_deadline_seconds),
                    "opening the GPU");
  };
  if (harness_cubin_.bytes.empty()) {
    open_with({});  // The context is made while the harness compiles.
    harness_cubin_ = take_own(harness_ticket_);
  }
  open_with(harness_cubin_);
  is_open_ = true;
}

void Gpu::expect_calibration() {
  if (!probes_ticket_) probes_ticket_ = submit_own("probes/probes.cuh");
  compilers_->dispatch();
}

Profile Gpu::calibrate() {
  expect_calibration();
  if (!is_open_) open();  // while the probes compile
  const Calibrate request{take_own(std::exchange(probes_ticket_, std::nullopt).value())};
  claim_or_replace(driver_deadline_seconds, [this] { open(); });
  return answer_or_throw(ask(request, driver_deadline_seconds), "calibration");
}

std::vector<std::string> Gpu::load_workload() {
  claim_or_replace(prepare_deadline_seconds_, [this] { open(); });
  auto received = ask(workload_, prepare_deadline_seconds_);
  if (const Loss* loss = std::get_if<Loss>(&received)) {
    throw InputError("reference: making the data and the right answers {}{}", loss->reason,
                     loss->timed_out ? " (if it needs longer, raise \"timeout\")" : "");
  }
  return std::get<Done>(std::move(received)).warnings;
}

std::vector<std::string> Gpu::prepare(Prepare workload, double deadline_seconds) {
  workload_ = std::move(workload);
  prepare_deadline_seconds_ = deadline_seconds;
  return load_workload();
}

void Gpu::start_measuring(Measure request, double deadline_seconds) {
  claim_or_replace(deadline_seconds, [this] { load_workload(); });
  worker_->send(std::move(request), deadline_seconds);
}

Measurement Gpu::finish_measuring() {
  auto received = wait<Measurement>();
  if (const Loss* loss = std::get_if<Loss>(&received)) {
    if (loss->timed_out) return {.outcome = Outcome::timed_out, .detail = "it " + loss->reason};
    return {.outcome = Outcome::faulted,
            .detail = "the measuring worker " + loss->reason,
            .is_transient = loss->was_killed};
  }
  Measurement measurement = std::get<Measurement>(std::move(received));
  if (measurement.worker_spoiled) worker_->stop();
  return measurement;
}

Counted Gpu::count(const Count& request, double deadline_seconds) {
  claim_or_replace(deadline_seconds, [this] { load_workload(); });
  auto received = ask(request, deadline_seconds);
  if (const Loss* loss = std::get_if<Loss>(&received)) return {.failure = "the counting run " + loss->reason};
  Counted counted = std::get<Counted>(std::move(received));
  if (counted.worker_spoiled) worker_->stop();
  return counted;
}

}  // namespace rooftune
