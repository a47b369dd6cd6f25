// Sites that differ from rank 0's, or are lost.
#include <gmock/gmock.h>

#include <future>

#include "tuner/cluster/letters.h"
#include "tuner/cluster/sockets.h"
#include "tuner/protocol/channel.h"
#include "tuner/protocol/encoding.h"
#include "tuner/tuning/compilers.h"

namespace rooftune {
namespace {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class OtherRank : public ::testing::Test {
 protected:
  /// Plays the hub for one worker, which answers one request.
  void answer_with(const Reply& reply) {
    answering_ = std::async(std::launch::async, [this, reply] {
      const WorkerOrder order = receive_order(hub_.theirs.number()).value();
      send_frame(order.control.number(), encode(Letter{Letter::Subject::started}));
      receive_frame(order.data.number());
      send_frame(order.data.number(), encode(reply));
    });
  }

  void lose_hub() { hub_.theirs = Descriptor(); }

  [[nodiscard]] Site site() const { return {.rank = 1, .host = "second", .hub = hub_.ours.number()}; }

 private:
  SocketPair hub_ = socket_pair();
  std::future<void> answering_;
};

TEST_F(OtherRank, WithAnotherToolkitIsRefused) {
  answer_with(CompilerInfo{.version = "NVRTC 11.8"});
  Compilers compilers({.ranks = {{.jobs = 1}, site()}});
  EXPECT_THAT([&] { compilers.version(); },
              ThrowsMessage<EnvironmentError>(AllOf(HasSubstr("NVRTC 11.8"), HasSubstr("(on rank 1, second)"))));
}

TEST_F(OtherRank, ThatLacksADataFileIsNamed) {
  answer_with(Refusal{.is_input_error = true, .message = "/data/x.npy: cannot be read"});
  Worker worker(site());
  worker.send(Prepare{}, 60);
  EXPECT_THAT([&] { worker.receive<Done>(); },
              ThrowsMessage<InputError>(HasSubstr("(on rank 1, second); a data file needs the same path")));
}

TEST_F(OtherRank, ThatIsLostEndsTheRunInsteadOfFailingATrial) {
  lose_hub();
  Worker worker(site());
  EXPECT_THAT([&] { worker.send(ListDevices{}, 60); },
              ThrowsMessage<EnvironmentError>(HasSubstr("rank 1 on second no longer answers")));
}

}  // namespace
}  // namespace rooftune
