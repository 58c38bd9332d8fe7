#include <emscripten/bind.h>

#include "shared/session/table_csv.h"
#include "wasm/handle.h"

namespace mcpstack {
namespace {

SessionHandle openSession() {
  return openSessionFor(nullptr);
}

void closeSession(SessionHandle session) {
  delete sessionOf(session);
}

// JavaScript's numbers are doubles, and Embind passes both strings and byte arrays as std::string.
std::string send(SessionHandle session, const std::string& message, double now) {
  return sessionOf(session)->send(message, static_cast<std::int64_t>(now));
}

std::string receive(SessionHandle session, int stream, const std::string& bytes, double now) {
  return sessionOf(session)->receive(stream, bytes, static_cast<std::int64_t>(now));
}

std::string messages(SessionHandle session) {
  return sessionOf(session)->messages();
}

std::string tableCsv(const std::string& table) {
  return session::tableCsv(Json::literal(table));
}

}  // namespace

EMSCRIPTEN_BINDINGS(mcpstack) {
  emscripten::function("openSession", &openSession);
  emscripten::function("send", &send);
  emscripten::function("receive", &receive);
  emscripten::function("messages", &messages);
  emscripten::function("closeSession", &closeSession);
  emscripten::function("tableCsv", &tableCsv);
}

}  // namespace mcpstack
