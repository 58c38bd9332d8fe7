#include "native/operations/framework/arguments.h"

#include <algorithm>
#include <stdexcept>

namespace mcpstack::operations {
namespace {

constexpr std::string_view glossary = R"json({
  "organizationId": {"description": "The organization's id. Defaults to the caller's."},
  "serverId": {"description": "The server's id, which starts with srv_."},
  "agentId": {"description": "The agent's id, which starts with agt_."},
  "gatewayId": {"description": "The Gateway's id, which starts with gw_."},
  "conversationId": {"description": "The conversation's number."},
  "endUser": {"description": "The end user's name, as Conversations shows it.", "minLength": 1, "maxLength": 300},
  "modelId": {"description": "The stored model's id, which starts with mdl_."},
  "grantId": {"description": "The grant's id."},
  "userId": {"description": "The member's id."},
  "keyId": {"description": "The API key's id."},
  "invitationId": {"description": "The invitation's id."},
  "entryId": {"description": "The directory entry's id, such as github."},
  "resourceId": {"description": "The id of a server, an agent or a Gateway."},
  "deploymentId": {"description": "Only this deployment operation's lines."},

  "limit": {"description": "Items in a page. The default is 100.", "minimum": 1, "maximum": 1000},
  "cursor": {"description": "The nextCursor of the page before."},
  "range": {"description": "How far to look back."},
  "month": {"description": "A UTC month, such as 2027-01, in place of range."},
  "by": {"description": "What each row is for. The default is agent."},
  "status": {"description": "Only items with this status."},
  "search": {"description": "Only items whose name contains this.", "maxLength": 200},
  "tool": {"description": "Only calls of this tool."},
  "needsReview": {"description": "Only conversations that are flagged for review."},

  "name": {"description": "The name that people see.", "minLength": 1, "maxLength": 100},
  "description": {"description": "What it is for.", "maxLength": 2000},

  "openApiUrl": {"description": "Where to fetch the OpenAPI or Swagger file.", "maxLength": 2000},
  "openApiSpec": {"description": "The text of an OpenAPI or Swagger file, in JSON or YAML."},
  "mcpUrl": {"description": "The Streamable HTTP address of an existing MCP server.", "maxLength": 2000},
  "baseUrl": {"description": "The API's address, in place of the one in its spec.", "maxLength": 2000},
  "timeoutMs": {"description": "How long to wait for the upstream.", "minimum": 100, "maximum": 300000},
  "credential": {"description": "What to send to the upstream. It is stored encrypted.", "writeOnly": true},
  "previewDigest": {"description": "From a plan: fail if the plan is no longer the same.", "x-people": true},
  "toolName": {"description": "The tool's exact name."},
  "toolNames": {"description": "The tools' exact names.", "minItems": 1},
  "enabled": {"description": "Whether MCP clients can list and call it."},

  "prompt": {"description": "The agent's instructions.", "maxLength": 32000},
  "serverIds": {"description": "All servers that the agent may use.", "maxItems": 100},
  "trustedServerIds": {
    "description": "All of its servers whose reads may carry data from another host without approval.",
    "maxItems": 100
  },
  "model": {"description": "A language model as PROVIDER:NAME, or planner.", "maxLength": 200},
  "maxSteps": {"description": "Most steps that it takes without the user. The default is 10.", "minimum": 1, "maximum": 100},
  "tools": {
    "description": "All tools that the agent may call. A write is held for approval, and a read is not.",
    "maxItems": 5000
  },
  "allowedOrigins": {"description": "All origins whose pages may use the embed key.", "maxItems": 100},
  "monthlyBudgetUsd": {"description": "What it may spend in a UTC month.", "minimum": 0, "maximum": 1000000},
  "userBudgetUsd": {"description": "What each user may spend in a month.", "minimum": 0, "maximum": 1000000},
  "anonymousBudgetUsd": {
    "description": "What all anonymous visitors together may spend in a month.",
    "minimum": 0,
    "maximum": 1000000
  },
  "clear": {"description": "Settings to remove. Without a model, an agent uses the default.", "minItems": 1},
  "issuer": {"description": "The iss claim of the app's tokens.", "maxLength": 500},
  "audience": {"description": "The aud claim of the app's tokens.", "maxLength": 500},
  "jwksUrl": {"description": "Where the issuer publishes its keys.", "maxLength": 2000},
  "sharedSecret": {"description": "For HS256. At least 32 characters.", "maxLength": 1024, "writeOnly": true},
  "tenantClaim": {"description": "The claim that names the user's tenant, such as org_id.", "maxLength": 200},
  "requireToken": {"description": "Whether visitors without a token are refused. The default is true."},

  "address": {"description": "The provider's base URL, if it is not the usual one.", "maxLength": 2000},
  "apiKey": {"description": "The provider's key. It is stored encrypted.", "maxLength": 8000, "writeOnly": true},
  "price": {"description": "US dollars for a million tokens."},
  "contextTokens": {"description": "The model's context size. The default is 128,000."},
  "maxOutputTokens": {"description": "The most that it may write in one step, thinking included."},
  "timeoutSeconds": {"description": "How long one step may take. The default is 600."},
  "request": {"description": "JSON members to put in every request.", "type": "object", "additionalProperties": true},
  "makeDefault": {"description": "Whether it becomes the default model."},

  "email": {"description": "An email address.", "minLength": 3, "maxLength": 254},
  "password": {"description": "The password.", "maxLength": 1024, "writeOnly": true},
  "newPassword": {"description": "At least 10 characters.", "maxLength": 1024, "writeOnly": true},
  "token": {"description": "What follows the # of a one-time link.", "writeOnly": true},
  "role": {"description": "The role in the organization."},
  "aboveRole": {"description": "Only keys with a higher role than this."},
  "keepKeyIds": {"description": "The member's API keys that go on working.", "maxItems": 1000},
  "organizationName": {"description": "The first organization's name.", "minLength": 1, "maxLength": 100},
  "planName": {"description": "The plan's name.", "minLength": 1, "maxLength": 100},
  "maxServers": {"description": "Left out, there is no limit.", "minimum": 0},
  "maxAgents": {"description": "Left out, there is no limit.", "minimum": 0},
  "maxGateways": {"description": "Left out, there is no limit.", "minimum": 0},
  "monthlyToolCalls": {"description": "Left out, there is no limit.", "minimum": 0},
  "monthlyCreditsUsd": {"description": "Left out, there is no limit.", "minimum": 0, "maximum": 1000000},

  "operation": {"description": "The name of a write, such as mcpstackUpdateMcpServer."},
  "arguments": {"description": "Its arguments.", "type": "object", "additionalProperties": true}
})json";

}  // namespace

Json describeArguments(JsonView schema) {
  static const Json entries = Json::literal(glossary);
  Json properties = Json::object();
  for (const auto [name, type] : schema["properties"].members()) {
    if (!entries[name].exists()) throw std::logic_error("The glossary lacks " + std::string(name));
    Json described = type;
    for (const auto [keyword, value] : entries[name].members()) {
      described.set(keyword, value);
    }
    properties.add(name, std::move(described));
  }
  return std::move(Json(schema).set("properties", std::move(properties)));
}

Json toolArguments(JsonView schema) {
  Json properties = Json::object();
  for (const auto [name, property] : schema["properties"].members()) {
    if (!property["writeOnly"].boolean() && !property["x-people"].boolean()) properties.add(name, property);
  }
  return std::move(Json(schema).set("properties", std::move(properties)));
}

bool isRequired(JsonView objectSchema, std::string_view name) {
  return std::ranges::any_of(objectSchema["required"].items(),
                             [&](JsonView each) { return each.string() == name; });
}

}  // namespace mcpstack::operations
