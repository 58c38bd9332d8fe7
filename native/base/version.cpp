#include "native/base/version.h"

namespace mcpstack {

std::string_view productVersion() {
  return MCPSTACK_VERSION;
}

}  // namespace mcpstack
