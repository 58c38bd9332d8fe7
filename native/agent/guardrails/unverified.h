#pragma once

#include "native/models/model.h"

namespace mcpstack::agent {

// Returns a note to append to a language model's answer, or "". The note names the addresses and ids in the
// answer that appear nowhere in the prompt, since a made-up one looks just like a real one.
std::string unverifiedNote(std::string_view answer, const models::Prompt& prompt);

}  // namespace mcpstack::agent
