#include <emscripten/bind.h>

#include "shared/core/csv.h"
#include "shared/session/session.h"

namespace mcpstack {
namespace {

using session::Session;

// JavaScript's numbers are doubles, and Embind passes both strings and byte arrays as std::string.
std::string send(Session& session, const std::string& message, double now) {
  return session.send(message, static_cast<std::int64_t>(now));
}

std::string receive(Session& session, int stream, const std::string& bytes, double now) {
  return session.receive(stream, bytes, static_cast<std::int64_t>(now));
}

std::string csvRowOf(const std::string& cells) {
  return csvRow(Json::literal(cells));
}

}  // namespace

EMSCRIPTEN_BINDINGS(mcpstack) {
  emscripten::class_<Session>("Session")
      .constructor()
      .function("send", &send)
      .function("receive", &receive)
      .function("messages", &Session::messages);
  emscripten::function("csvRow", &csvRowOf);
}

}  // namespace mcpstack
