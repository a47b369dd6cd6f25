// A worker's hold on a card, from a Claim to the end of the next request.
#pragma once

#include <map>
#include <mutex>
#include <thread>

#include "tuner/gpu/card_lock.h"

namespace rooftune {

class Turn {
 public:
  explicit Turn(double lapse_seconds) : lapse_seconds_(lapse_seconds) {}

  /// Waits for the card, unless it is still held. It is let go if `use` does not follow within the lapse.
  void claim(const std::string& uuid);

  /// The card that was claimed, if any, after waiting for it again if the claim has lapsed.
  std::unique_lock<CardLock> use();

 private:
  double lapse_seconds_;
  std::map<std::string, CardLock> locks_;
  std::unique_lock<CardLock> claimed_;  ///< belongs to `lapse_` while that runs
  std::jthread lapse_;
};

}  // namespace rooftune
