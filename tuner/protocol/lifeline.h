// A worker does not outlive its supervisor, and neither do its compilers or its temporary folder.
#pragma once

namespace rooftune {

/// Waits until the other end of the socket has closed, which it may have already. Then kills the process group that
/// this process leads, and removes its temporary folder.
[[noreturn]] void end_with_supervisor(int socket);

}  // namespace rooftune
