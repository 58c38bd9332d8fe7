#include <format>

#include "native/operations/common/arguments.h"
#include "native/operations/framework/declare.h"
#include "native/operations/framework/paging.h"

namespace mcpstack::operations {
namespace {

constexpr std::string_view publishedApis = R"json([
  {"id": "asana", "name": "Asana", "category": "Work",
   "description": "Tasks, projects, portfolios and goals.",
   "openApiUrl": "https://raw.githubusercontent.com/Asana/openapi/master/defs/asana_oas.yaml",
   "credentialKind": "bearer", "credentialHint": "Enter a personal access token."},
  {"id": "box", "name": "Box", "category": "Files",
   "description": "Files, folders, comments and collaborations.",
   "openApiUrl": "https://raw.githubusercontent.com/box/box-openapi/main/openapi.json",
   "credentialKind": "bearer", "credentialHint": "Enter an access token, and replace it when it expires."},
  {"id": "discord", "name": "Discord", "category": "Messaging",
   "description": "Guilds, channels, messages and members.",
   "openApiUrl": "https://raw.githubusercontent.com/discord/discord-api-spec/main/specs/openapi.json",
   "credentialKind": "header", "headerName": "Authorization",
   "credentialHint": "Enter the word Bot, a space and the bot's token."},
  {"id": "github", "name": "GitHub", "category": "Development",
   "description": "Repositories, issues, pull requests and workflow runs.",
   "openApiUrl":
     "https://raw.githubusercontent.com/github/rest-api-description/main/descriptions/api.github.com/api.github.com.json",
   "credentialKind": "bearer", "credentialHint": "Enter a personal access token, or choose None for public data."},
  {"id": "pagerduty", "name": "PagerDuty", "category": "Operations",
   "description": "Incidents, services, schedules and who is on call.",
   "openApiUrl": "https://raw.githubusercontent.com/PagerDuty/api-schema/main/reference/REST/openapiv3.json",
   "credentialKind": "header", "headerName": "Authorization",
   "credentialHint": "Enter Token token= followed by the API key."},
  {"id": "petstore", "name": "Swagger Petstore", "category": "Sample",
   "description": "A small public API, good for a first try.",
   "openApiUrl": "https://petstore3.swagger.io/api/v3/openapi.json"},
  {"id": "resend", "name": "Resend", "category": "Messaging",
   "description": "Emails, domains, contacts and broadcasts.",
   "openApiUrl": "https://raw.githubusercontent.com/resend/resend-openapi/main/resend.yaml",
   "credentialKind": "bearer", "credentialHint": "Enter an API key."},
  {"id": "stripe", "name": "Stripe", "category": "Payments",
   "description": "Customers, payments, invoices and subscriptions.",
   "openApiUrl": "https://raw.githubusercontent.com/stripe/openapi/master/openapi/spec3.json",
   "credentialKind": "bearer", "credentialHint": "Enter a restricted or secret key."},
  {"id": "twilio", "name": "Twilio", "category": "Messaging",
   "description": "Text messages, calls and phone numbers.",
   "openApiUrl": "https://raw.githubusercontent.com/twilio/twilio-oai/main/spec/json/twilio_api_v2010.json",
   "credentialKind": "basic", "credentialHint": "The user name is the account SID, and the password its auth token."}
])json";

std::vector<views::DirectoryEntry> directoryOf(const Context& context) {
  static const auto published = fromJson<std::vector<views::DirectoryEntry>>(Json::literal(publishedApis));
  std::vector<views::DirectoryEntry> entries;
  if (const auto& demo = context.services.instance.demo) entries = demo->directory;
  entries.insert(entries.end(), published.begin(), published.end());
  return entries;
}

struct ListDirectory : Paged {
  static constexpr Spec spec{.name = "listDirectory",
                             .command = "directory list",
                             .route = "GET /directory",
                             .summary = "Lists well-known APIs that a server can be generated from.",
                             .audience = Audience::people};
  ARGUMENT(std::optional<std::string>, search, common::search);
  ARGUMENT_LIST(search, limit, cursor);

  Result<views::Page<views::DirectoryEntry>> run(const Context& context) const {
    const std::string wanted = lowercase(search.value_or(""));
    std::vector<views::DirectoryEntry> entries = directoryOf(context);
    std::erase_if(entries, [&](const views::DirectoryEntry& entry) {
      return !lowercase(std::format("{} {} {}", entry.name, entry.category, entry.description))
                  .contains(wanted);
    });
    return pageOf(std::move(entries));
  }
};

struct GetDirectoryEntry {
  static constexpr Spec spec{
      .name = "getDirectoryEntry",
      .command = "directory get",
      .route = "GET /directory/{entryId}",
      .summary = "Gives the spec URL of a well-known API, and the credential it takes.",
      .audience = Audience::people};
  ARGUMENT(std::string, entryId, {.description = "The directory entry's id, such as github."});
  ARGUMENT_LIST(entryId);

  Result<views::DirectoryEntry> run(const Context& context) const {
    for (views::DirectoryEntry& entry : directoryOf(context)) {
      if (entry.id == entryId) return std::move(entry);
    }
    return fail(Code::not_found, std::format("The directory has no entry {}.", quote(entryId)));
  }
};

}  // namespace

void declareDirectoryOperations(std::vector<Operation>& operations) {
  declareAll<ListDirectory, GetDirectoryEntry>(operations);
}

}  // namespace mcpstack::operations
