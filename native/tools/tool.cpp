#include "native/tools/tool.h"

namespace mcpstack {

std::string ToolOutput::text() const {
  if (structured.isObject()) return structured.dump();
  std::string joined;
  for (const JsonView block : content.items()) {
    if (!joined.empty()) joined += '\n';
    joined += block["text"].isString() ? block["text"].copyString() : "[" + block["type"].copyString() + "]";
  }
  return joined;
}

}  // namespace mcpstack
