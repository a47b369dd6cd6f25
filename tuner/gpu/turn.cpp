#include "tuner/gpu/turn.h"

#include <condition_variable>

namespace rooftune {

void Turn::claim(const std::string& uuid) {
  lapse_ = {};
  CardLock& lock = locks_.try_emplace(uuid, uuid).first->second;
  if (claimed_.mutex() != &lock) claimed_ = std::unique_lock(lock, std::defer_lock);
  if (!claimed_) claimed_.lock();
  lapse_ = std::jthread([this](const std::stop_token& stop) { let_go_unless_stopped(stop); });
}

std::unique_lock<CardLock> Turn::use() {
  lapse_ = {};
  if (claimed_.mutex() != nullptr && !claimed_) claimed_.lock();
  return std::move(claimed_);
}

void Turn::let_go_unless_stopped(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock waiting(mutex);
  std::condition_variable_any().wait_for(waiting, stop, std::chrono::duration<double>(lapse_seconds_),
                                         [] { return false; });
  if (!stop.stop_requested()) claimed_.unlock();
}

}  // namespace rooftune
