#pragma once

#include "native/models/model.h"

namespace mcpstack::agent {

// A note for the end of a language model's answer, or "". It names the addresses and ids in the answer that
// are nowhere in what the model was given, since a made-up one looks just like a real one.
std::string unverifiedNote(std::string_view answer, const models::Prompt& prompt);

}  // namespace mcpstack::agent
