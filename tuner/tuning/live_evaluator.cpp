#include "tuner/tuning/live_evaluator.h"

#include <algorithm>
#include <utility>

#include "tuner/output/phrases.h"
#include "tuner/output/report.h"
#include "tuner/tuning/other_sizes.h"

namespace rooftune {
namespace {

constexpr const char* given_up_warning =
    "Some configurations were given up for their compile time, and one of them could be the fastest. Try them with "
    "`rooftune run`, or give the compiler longer with the spec's \"timeout\".";

}  // namespace

Trial trial_of(const Job& job, const Built& built, const Assignment& configuration, const std::string& fingerprint) {
  return {.configuration = configuration,
          .idle_knobs = job.idle_knobs(configuration),
          .outcome = built.executable ? Outcome::correct : Outcome::compile_failed,
          .detail = built.error,
          .is_transient = built.is_transient,
          .changes_layout = built.executable && job.changes_layout(built.executable->plan),
          .resources = built.executable ? resources_of(*built.executable) : Resources{},
          .compile_seconds = built.compile_seconds,
          .fingerprint = fingerprint,
          .code_digest = built.executable ? built.executable->code_digest : "",
          .warnings = built.was_given_up ? std::vector<std::string>{given_up_warning} : std::vector<std::string>{}};
}

LiveEvaluator::LiveEvaluator(Orders& orders, Compilers& compilers, std::span<Gpu> gpus)
    : orders_(&orders),
      job_(&orders.job()),
      history_(&orders.history()),
      compilers_(&compilers),
      gpus_(gpus),
      crew_(*job_, history_->cache(), compilers, gpus) {}

void LiveEvaluator::submit(const Assignment& configuration) { pending_.push_back(orders_->place(configuration)); }

void LiveEvaluator::settle(Trial trial, bool was_measured) {
  crew_.note(finished_.emplace_back(history_->settle(std::move(trial), was_measured)).trial);
  // After the first, which sets the deadlines, the cards learn what there is to beat.
  const std::optional<Trial>& fastest = history_->fastest_recalled();
  if (!std::exchange(has_settled_one_, true) && fastest) crew_.note(*fastest);
}

void LiveEvaluator::start(const Order& order) {
  if (!order.ticket) {
    settle(history_->trial_of(order.fingerprint).value(), false);
    return;
  }
  Built built = compilers_->take(*order.ticket);
  Trial trial = trial_of(*job_, built, order.configuration, order.fingerprint);
  const std::string code = trial.code_digest;
  if (!built.executable) {
    settle(std::move(trial), true);
  } else if (std::optional<Trial> twin = history_->twin_for(trial)) {
    settle(std::move(*twin), true);
  } else if (being_measured_.contains(code)) {
    being_measured_.at(code).push_back(std::move(trial));
  } else if (std::optional<Trial> refused = crew_.start({std::move(trial), std::move(*built.executable)})) {
    settle(std::move(*refused), true);
  } else {
    being_measured_.try_emplace(code);
  }
}

void LiveEvaluator::start_ready() {
  const auto is_ready = [&](const Order& order) { return !order.ticket || compilers_->is_finished(*order.ticket); };
  while (crew_.busy() < crew_.size()) {
    const auto ready = std::ranges::find_if(pending_, is_ready);
    // The first to be submitted goes first and alone, since its time sets the deadline of the rest.
    if (ready == pending_.end() || (!has_settled_one_ && (ready != pending_.begin() || crew_.busy() > 0))) return;
    const Order order = std::move(*ready);
    pending_.erase(ready);
    start(order);
  }
}

Finished LiveEvaluator::collect() {
  if (first_step_) std::exchange(first_step_, nullptr)();
  // The cards work on the next ones while the search thinks about this one.
  for (start_ready(); finished_.empty(); start_ready()) {
    const std::optional<Trial> trial = crew_.advance();
    if (!trial) continue;
    settle(*trial, true);
    const auto twins = being_measured_.extract(trial->code_digest);
    for (const Trial& twin : twins.mapped()) settle(as_twin_of(twin, *trial), true);
  }
  Finished next = std::move(finished_.front());
  finished_.pop_front();
  return next;
}

void LiveEvaluator::abandon() {
  for (const Order& order : std::exchange(pending_, {})) {
    if (order.ticket) compilers_->cancel(*order.ticket);
  }
  crew_.abandon();
  being_measured_.clear();
  finished_.clear();
}

std::vector<Trial> LiveEvaluator::confirm(const std::vector<Trial>& finalists) {
  if (std::optional<std::vector<Trial>> known = history_->final_of(finalists)) return std::move(*known);

  std::vector<Compilers::Ticket> tickets;
  tickets.reserve(finalists.size());
  for (const Trial& trial : finalists) tickets.push_back(compilers_->submit(job_->build_for(trial.configuration)));
  std::vector<Candidate> candidates;
  for (const Trial& trial : finalists) {
    Built built = compilers_->take(tickets[candidates.size()]);
    if (!built.executable)
      throw EnvironmentError("{} no longer compiles: {}", to_text(trial.configuration), built.error);
    candidates.push_back(
        {trial_of(*job_, built, trial.configuration, trial.fingerprint), std::move(*built.executable)});
  }
  std::vector<Trial> trials = crew_.first().confirm(candidates);
  history_->keep_final(trials);
  return trials;
}

Trial LiveEvaluator::try_other_sizes(Trial winner) {
  if (std::optional<std::string> passed = history_->other_sizes_of(winner)) {
    winner.serves_other_sizes = true;
    winner.other_sizes_digest = std::move(*passed);
    return winner;
  }
  const std::vector<Job> others = at_other_sizes(*job_, winner.configuration);
  for (const Job& other : others) {
    std::string failure;
    try {
      Orders orders(history_->for_other(other), *compilers_);
      LiveEvaluator evaluator(orders, *compilers_, gpus_.first(1));
      evaluator.crew_.first().verify_only();
      evaluator.submit(winner.configuration);
      const Trial trial = evaluator.collect().trial;
      if (!trial.timing) failure = failure_text(trial);
    } catch (const Interrupted&) {
      throw;
    } catch (const Error& error) {
      failure = error.what();
    }
    winner.serves_other_sizes = failure.empty();
    if (failure.empty()) continue;
    winner.warnings.push_back(formatted("The winner serves only its own size, since it fails at another ({}): {}",
                                        failure,
                                        reproducer(other.subject(history_->cache(), ""), winner.configuration)));
    break;
  }
  if (!winner.serves_other_sizes) return winner;
  winner.other_sizes_digest = launches_digest(others, winner.configuration);
  history_->keep_other_sizes(winner);
  return winner;
}

}  // namespace rooftune
