#pragma once

#include "shared/session/session.h"

namespace mcpstack {

// JavaScript holds a session by its address. Binding the class itself would make every page download
// Embind's support for inheritance and smart pointers.
using SessionHandle = std::uintptr_t;

// The caller owns the session, and gives it back to `closeSession`.
inline SessionHandle openSessionFor(const session::Dashboard* dashboard) {
  return reinterpret_cast<SessionHandle>(new session::Session(dashboard));
}

inline session::Session* sessionOf(SessionHandle handle) {
  // NOLINTNEXTLINE(performance-no-int-to-ptr): the handle was made from this pointer.
  return reinterpret_cast<session::Session*>(handle);
}

}  // namespace mcpstack
