#pragma once

#include "tuner/store/records.h"
#include "tuner/support/json.h"

namespace rooftune {

void to_json(Json& node, const Trial& trial);
void from_json(const Json& node, Trial& trial);
void to_json(Json& node, const Subject& subject);
void from_json(const Json& node, Subject& subject);
void to_json(Json& node, const Result& result);
void from_json(const Json& node, Result& result);

}  // namespace rooftune
