#include "tuner/tuning/gpu.h"

#include <algorithm>
#include <utility>

namespace rooftune {
namespace {

constexpr double start_deadline_seconds = 120;

int choose_ordinal(const std::vector<Card>& cards, const std::string& choice) {
  std::vector<std::string> listing;
  std::map<std::string, int> matches;  // the first card of each model
  for (int ordinal = 0; const auto& [device, uuid, is_under_mps] : cards) {
    if (choice.empty() || choice == std::to_string(ordinal)) return ordinal;
    if (lower_case(device.name).find(lower_case(choice)) != std::string::npos) matches.emplace(device.name, ordinal);
    listing.push_back(formatted("{} ({})", ordinal++, device.name));
  }
  // "1" is an ordinal even though it is a part of "H100".
  const bool is_ordinal = choice.size() <= 2 && choice.find_first_not_of("0123456789") == std::string::npos;
  if (matches.size() == 1 && !is_ordinal) return matches.begin()->second;
  throw InputError("--device: \"{}\" does not name one GPU (there are: {})", choice, join(listing, ", "));
}

}  // namespace

DeviceList find_devices(Worker& worker) {
  worker.send(ListDevices{}, start_deadline_seconds);
  DeviceList list = answer_or_throw(worker.receive<DeviceList>(), "no usable GPU: starting the driver");
  if (list.cards.empty()) throw EnvironmentError("no usable GPU: the NVIDIA driver lists none");
  return list;
}

Gpu::Gpu(Compilers& compilers, const std::string& choice)
    : compilers_(&compilers), worker_(compilers.options().program) {
  const DeviceList list = find_devices(worker_);
  ordinal_ = choose_ordinal(list.cards, choice);
  device_ = list.cards[ordinal_].device;
  harness_ticket_ = submit_own("harness/harness.cuh");
  compilers.dispatch();
}

template <class Answer>
std::variant<Answer, Loss> Gpu::wait() {
  while (compilers_->advance({&worker_}) == nullptr) {
  }
  return worker_.receive<Answer>();
}

template <class Question>
std::variant<typename Question::Answer, Loss> Gpu::ask(const Question& question, double deadline_seconds) {
  worker_.send(question, deadline_seconds);
  return wait<typename Question::Answer>();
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
  if (is_open_ && worker_.is_running()) return;
  if (harness_cubin_.bytes.empty()) harness_cubin_ = take_own(harness_ticket_);
  answer_or_throw(ask(OpenDevice{.ordinal = ordinal_, .harness_cubin = harness_cubin_}, start_deadline_seconds),
                  "opening the GPU");
  is_open_ = true;
}

void Gpu::expect_calibration() {
  if (!probes_ticket_) probes_ticket_ = submit_own("probes/probes.cuh");
  compilers_->dispatch();
}

Profile Gpu::calibrate() {
  expect_calibration();
  open();
  const Calibrate request{take_own(std::exchange(probes_ticket_, std::nullopt).value())};
  return answer_or_throw(ask(request, start_deadline_seconds), "calibration");
}

std::vector<std::string> Gpu::load_workload() {
  open();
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
  if (!worker_.is_running()) load_workload();
  worker_.send(std::move(request), deadline_seconds);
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
  if (measurement.worker_spoiled) worker_.stop();
  return measurement;
}

Counted Gpu::count(const Count& request, double deadline_seconds) {
  if (!worker_.is_running()) load_workload();
  auto received = ask(request, deadline_seconds);
  if (const Loss* loss = std::get_if<Loss>(&received)) return {.failure = "the counting run " + loss->reason};
  Counted counted = std::get<Counted>(std::move(received));
  if (counted.worker_spoiled) worker_.stop();
  return counted;
}

}  // namespace rooftune
