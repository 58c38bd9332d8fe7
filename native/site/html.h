#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace mcpstack::site {

struct Slot {
  std::string_view name;
  std::string_view html;
};

// Puts each slot's HTML in place of its {{name}}. What is put in is not searched for further names.
std::string fillTemplate(std::string_view pattern, std::initializer_list<Slot> slots);

}  // namespace mcpstack::site
