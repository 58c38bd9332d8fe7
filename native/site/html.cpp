#include "native/site/html.h"

#include <algorithm>

namespace mcpstack::site {

std::string fillTemplate(std::string_view pattern, std::initializer_list<Slot> slots) {
  std::string html;
  for (std::size_t open = pattern.find("{{"); open != std::string_view::npos; open = pattern.find("{{")) {
    html += pattern.substr(0, open);
    pattern.remove_prefix(open + 2);
    const auto* slot = std::ranges::find(slots, pattern.substr(0, pattern.find("}}")), &Slot::name);
    if (slot == slots.end()) {
      html += "{{";
    } else {
      html += slot->html;
      pattern.remove_prefix(slot->name.size() + 2);
    }
  }
  return html.append(pattern);
}

}  // namespace mcpstack::site
