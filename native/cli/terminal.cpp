#include "native/cli/terminal.h"

#include <termios.h>
#include <unistd.h>

#include <iostream>

#include "shared/core/text.h"

namespace mcpstack::cli {
namespace {

// Returns the length of the control or text-direction character that the UTF-8 text starts with, or 0.
std::size_t controlLength(std::string_view text) {
  const auto startsWithin = [&](std::string_view first, std::string_view last) {
    const std::string_view character = text.substr(0, first.size());
    return first <= character && character <= last;
  };
  if (std::iscntrl(static_cast<unsigned char>(text.front()))) return 1;
  if (startsWithin("\xC2\x80", "\xC2\x9F")) return 2;
  if (startsWithin("\xE2\x80\xA8", "\xE2\x80\xAE") || startsWithin("\xE2\x81\xA6", "\xE2\x81\xA9")) return 3;
  return 0;
}

int exitStatusOf(Code code) {
  switch (code) {
    case Code::invalid_argument:
    case Code::too_large:
      return 2;
    case Code::unauthenticated:
      return 3;
    case Code::permission_denied:
      return 4;
    case Code::quota_exceeded:
      return 5;
    case Code::not_found:
      return 6;
    case Code::conflict:
      return 7;
    case Code::rate_limited:
      return 8;
    case Code::upstream_failed:
      return 9;
    case Code::unavailable:
      return 10;
    case Code::declined:
      return 11;
    default:
      return 1;
  }
}

}  // namespace

bool inputIsTerminal() {
  return isatty(STDIN_FILENO) == 1;
}

bool outputIsTerminal() {
  return isatty(STDOUT_FILENO) == 1;
}

Result<std::string> ask(std::string_view label) {
  if (inputIsTerminal()) std::cerr << "Enter the " << label << ": ";
  std::string line;
  if (!std::getline(std::cin, line)) {
    return invalid("Expected the " + std::string(label) + " as a line of standard input.");
  }
  if (line.ends_with('\r')) line.pop_back();
  return line;
}

Result<std::string> askSecret(std::string_view label) {
  termios echoing{};
  if (tcgetattr(STDIN_FILENO, &echoing) != 0) return ask(label);
  termios silent = echoing;
  silent.c_lflag = (silent.c_lflag & ~tcflag_t{ECHO}) | ECHONL;
  tcsetattr(STDIN_FILENO, TCSANOW, &silent);
  Result<std::string> secret = ask(label);
  tcsetattr(STDIN_FILENO, TCSANOW, &echoing);
  return secret;
}

std::string printable(std::string_view text) {
  const std::string repaired = repairUtf8(text);
  std::string result;
  for (std::string_view rest = repaired; !rest.empty();) {
    const std::size_t length = controlLength(rest);
    if (length == 0) {
      result += rest.front();
    } else {
      result += std::isspace(static_cast<unsigned char>(rest.front())) ? " " : "\uFFFD";
    }
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

int reportFailure(const Error& error) {
  std::cerr << printable(error.text()) << '\n';
  return exitStatusOf(error.code);
}

}  // namespace mcpstack::cli
