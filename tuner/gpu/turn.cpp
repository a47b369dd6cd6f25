#include "tuner/gpu/turn.h"

#include "tuner/gpu/countdown.h"

namespace rooftune {

void Turn::claim(const std::string& uuid) {
  lapse_ = {};
  CardLock& lock = locks_.try_emplace(uuid, uuid).first->second;
  if (claimed_.mutex() != &lock) claimed_ = std::unique_lock(lock, std::defer_lock);
  if (!claimed_) claimed_.lock();
  lapse_ = count_down(lapse_seconds_, [this] { claimed_.unlock(); });
}

std::unique_lock<CardLock> Turn::use() {
  lapse_ = {};
  if (claimed_.mutex() != nullptr && !claimed_) claimed_.lock();
  return std::move(claimed_);
}

}  // namespace rooftune
