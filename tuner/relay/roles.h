// The two parts that a relay can play. Each returns when all ranks are done.
#pragma once

#include "tuner/relay/mailbox.h"

namespace rooftune {

/// On rank 0, as the supervisor's child: joins the supervisor's sockets to the workers of the other ranks.
void act_as_hub(Mailbox& mailbox);

/// On any other rank: starts and stops workers for the hub, and passes their bytes on.
void act_as_host(Mailbox& mailbox);

}  // namespace rooftune
