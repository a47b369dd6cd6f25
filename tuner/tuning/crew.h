// The cards of one model, measuring one job's candidates side by side. A trial says which of them timed it.
#pragma once

#include <deque>
#include <span>

#include "tuner/tuning/examiner.h"

namespace rooftune {

class Crew {
 public:
  /// The arguments must outlive it.
  Crew(const Job& job, CacheMode cache, Compilers& compilers, std::span<Gpu> gpus);

  [[nodiscard]] std::size_t size() const { return members_.size(); }
  [[nodiscard]] std::size_t busy() const;

  /// The first card's examiner, to be used while no card is busy.
  Examiner& first() { return members_.front().examiner; }

  /// Gives it to an idle card, or has it wait for the first. Gives the trial at once if it needs no GPU.
  std::optional<Trial> start(Candidate candidate);

  /// Waits for a card or a compiler to finish something, and gives the trial that this completes, if any.
  std::optional<Trial> advance();

  /// As `Examiner::note`.
  void note(const Trial& trial);

  /// Drops what is being measured.
  void abandon();

 private:
  struct Member {
    int card = 0;
    Gpu* gpu = nullptr;
    Examiner examiner;
    bool is_busy = false;
    Candidate candidate;  ///< what a further card is measuring, in case that card fails it
  };

  /// An idle card that can take the job's data, or null.
  Member* idle_member();
  std::optional<Trial> finish(Member& member);

  const Job* job_;
  Compilers* compilers_;
  std::vector<Member> members_;
  std::deque<Candidate> for_first_;
};

}  // namespace rooftune
