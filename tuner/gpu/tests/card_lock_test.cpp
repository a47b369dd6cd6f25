#include "tuner/gpu/card_lock.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <mutex>
#include <thread>

#include "tuner/gpu/turn.h"
#include "tuner/support/text.h"

namespace rooftune::testing {
namespace {

/// Sockets and byte locks belong to their descriptors, so two locks in one process meet as those of two processes do.
class CardLocks : public ::testing::Test {
 protected:
  CardLocks() { write_file(device_file_, ""); }

  [[nodiscard]] std::string uuid(int card) const { return formatted("GPU-{}-{}", test_process_, card); }
  [[nodiscard]] CardLock lock_of(int card) const { return CardLock(uuid(card), device_file_); }

  [[nodiscard]] bool is_device_file_locked() const {
    const Descriptor file(open(device_file_.c_str(), O_RDWR));
    struct flock whole{};
    whole.l_type = F_WRLCK;
    return fcntl(file.number(), F_OFD_SETLK, &whole) != 0;
  }

  void wait_for_a_waiter(int card) const {
    const std::string turnstile = formatted("@rooftune/{}/next", uuid(card));
    while (read_file("/proc/net/unix").find(turnstile) == std::string::npos) std::this_thread::yield();
  }

 private:
  pid_t test_process_ = getpid();
  TemporaryFolder folder_;
  Path device_file_ = folder_.path() / "nvidiactl";
};

TEST_F(CardLocks, LetOneProcessAtATimeOnACardEvenWithoutADeviceFile) {
  std::atomic<int> holders = 0;
  const auto work = [&] {
    CardLock lock(uuid(0), "");
    for (int turn = 0; turn < 50; ++turn) {
      const std::scoped_lock held(lock);
      EXPECT_EQ(++holders, 1);
      std::this_thread::sleep_for(std::chrono::microseconds(100));
      --holders;
    }
  };
  const std::array threads{std::jthread(work), std::jthread(work), std::jthread(work)};
}

TEST_F(CardLocks, LeaveOtherCardsFree) {
  CardLock first = lock_of(0);
  CardLock second = lock_of(1);
  const std::unique_lock held(first);
  EXPECT_TRUE(std::unique_lock(second).owns_lock());
}

TEST_F(CardLocks, HoldAByteOfTheDeviceFileForOtherContainersToSee) {
  CardLock lock = lock_of(0);
  lock.lock();
  EXPECT_TRUE(is_device_file_locked());
  lock.unlock();
  EXPECT_FALSE(is_device_file_locked());
}

TEST_F(CardLocks, GoToTheWaiterBeforeTheHolderHasAnotherTurn) {
  std::atomic<bool> waiter_had_a_turn = false;
  CardLock greedy = lock_of(0);
  greedy.lock();
  const std::jthread waiter([&] {
    CardLock lock = lock_of(0);
    const std::scoped_lock held(lock);
    waiter_had_a_turn = true;
  });
  wait_for_a_waiter(0);
  EXPECT_FALSE(waiter_had_a_turn);
  greedy.unlock();
  const std::scoped_lock held(greedy);
  EXPECT_TRUE(waiter_had_a_turn);
}

TEST_F(CardLocks, LapseIfTheyAreClaimedAndNotUsedAndAreThenWaitedForAgain) {
  Turn stalled(0.01);
  stalled.claim(uuid(0));
  CardLock other = lock_of(0);
  other.lock();
  const std::jthread late([&] { EXPECT_TRUE(stalled.use().owns_lock()); });
  wait_for_a_waiter(0);
  other.unlock();
}

TEST_F(CardLocks, DieWithTheirHolder) {
  const pid_t holder = fork();
  if (holder == 0) {
    CardLock lock = lock_of(0);
    lock.lock();
    raise(SIGSTOP);
    _exit(1);
  }
  waitpid(holder, nullptr, WUNTRACED);
  std::jthread waiter([&] { lock_of(0).lock(); });
  wait_for_a_waiter(0);
  kill(holder, SIGKILL);
  waiter.join();
  waitpid(holder, nullptr, 0);
  EXPECT_FALSE(is_device_file_locked());
}

}  // namespace
}  // namespace rooftune::testing
