#pragma once

#include "shared/core/result.h"

namespace mcpstack::gateway {

// The result of a write that reached for an upstream and was cut off.
inline Error outcomeUnknown() {
  return {Code::unavailable,
          "The write was sent and no answer came back: outcome unknown. Check before you repeat it."};
}

}  // namespace mcpstack::gateway
