// The problems of one tune, before their turns: their specs are checked, their journals read and their builds started.
#pragma once

#include <deque>

#include "tuner/tuning/gpu.h"
#include "tuner/tuning/orders.h"
#include "tuner/tuning/tune.h"

namespace rooftune {

struct Upcoming {
  const Job* job = nullptr;
  Subject subject;
  std::optional<Result> stored;
  std::optional<Journal> journal;  ///< with `orders`, once it is opened
  std::optional<Orders> orders;
};

using Agenda = std::deque<Upcoming>;

/// `jobs` must outlive it. Throws an InputError if the shelf has another spec under the name of one of them.
Agenda make_agenda(const std::vector<Job>& jobs, const std::optional<Shelf>& shelf, CacheMode cache,
                   Compilers& compilers);

/// Throws an InputError for a bad spec, and touches no store. Completes the subjects.
void check_specs(Agenda& agenda, Compilers& compilers, Gpu& gpu);

/// Opens the journals, and has the compilers work ahead as far as it is certain what the searches will ask for.
void open_orders(Agenda& agenda, const Shelf& shelf, const TuneOptions& options, Compilers& compilers);

}  // namespace rooftune
