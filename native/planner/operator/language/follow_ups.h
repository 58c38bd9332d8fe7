#pragma once

#include "native/planner/operator/language/request.h"

// Messages that mean something only after another.
namespace mcpstack::planner {

// "Yes", "do it"
bool agrees(const Request& reply);
// "Try again"
bool asksAgain(const Request& reply);

// Each gives the tokens that answer a question, or none if the user has moved on to something else.
// A name, a description or a prompt:
Tokens textAnswer(const Request& reply, std::string_view message, Sense field);
// A URL or a number:
Tokens literalAnswer(const Request& reply);
// One of several resources or tools:
Tokens choiceAnswer(const Request& reply);

// Completes a request with an answer. Unless it `overrides`, names already in the request stand.
void addAnswer(Request& request, const Tokens& answer, bool overrides);

// Fills in what "only the errors", "chart that" or "and last week?" leaves out.
void followUp(Request& request, const Request& earlier);

}  // namespace mcpstack::planner
