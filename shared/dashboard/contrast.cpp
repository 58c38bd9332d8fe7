#include "shared/dashboard/contrast.h"

#include <charconv>
#include <cmath>

namespace mcpstack::dashboard {
namespace {

// Converts two hex digits of an sRGB color to linear light, from 0 to 1.
double linearChannel(std::string_view digits) {
  int byte = 0;
  std::from_chars(digits.data(), digits.data() + digits.size(), byte, 16);
  const double channel = byte / 255.0;
  return channel <= 0.04045 ? channel / 12.92 : std::pow((channel + 0.055) / 1.055, 2.4);
}

}  // namespace

std::string_view textColorOn(std::string_view background) {
  if (background.size() != std::string_view("#rrggbb").size()) return "#ffffff";
  const double luminance = 0.2126 * linearChannel(background.substr(1, 2)) +
                           0.7152 * linearChannel(background.substr(3, 2)) +
                           0.0722 * linearChannel(background.substr(5, 2));
  // At this luminance, black and white have the same contrast.
  constexpr double midpoint = 0.179;
  return luminance > midpoint ? "#000000" : "#ffffff";
}

}  // namespace mcpstack::dashboard
