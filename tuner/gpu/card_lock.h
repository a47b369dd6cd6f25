// Turns on a card, among all rooftune processes of a machine.
#pragma once

#include <string>

#include "tuner/support/files.h"

namespace rooftune {

/// Made of two locks that the kernel keeps, so it needs no file of its own, serves all users and dies with its holder.
/// One is the name of an abstract socket, which is seen throughout a network namespace. The other is a byte of the
/// driver's device file, which containers share with their host but which some sandboxes cannot lock.
class CardLock {
 public:
  explicit CardLock(const std::string& uuid, const Path& device_file = "/dev/nvidiactl");

  /// Waits for the card. Whoever was waiting for it when this process let go of it has it first.
  void lock();
  void unlock();

 private:
  std::string name_;
  Descriptor socket_;
  Descriptor device_file_;
};

}  // namespace rooftune
