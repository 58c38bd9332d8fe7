#pragma once

#include "native/planner/operator/language/request.h"

// The functions here read messages that have a meaning only after another message.
namespace mcpstack::planner {

// Whether the reply says only "yes", "do it" or the like.
bool agrees(const Request& reply);
// Whether the reply says only "try again" or the like.
bool asksAgain(const Request& reply);

// Returns the tokens that give a name, a description or a prompt, or none if the user has moved on to
// something else.
Tokens textAnswer(const Request& reply, std::string_view message, Sense field);
// Returns the tokens that give a URL or a number, or none if the user has moved on.
Tokens literalAnswer(const Request& reply);
// Returns the tokens that choose among resources or tools, or none if the user has moved on.
Tokens choiceAnswer(const Request& reply);

// Completes a request with an answer. Unless it `overrides`, names already in the request stand.
void addAnswer(Request& request, const Tokens& answer, bool overrides);

// Fills in what "only the errors", "chart that" or "and last week?" leaves out.
void followUp(Request& request, const Request& earlier);

}  // namespace mcpstack::planner
