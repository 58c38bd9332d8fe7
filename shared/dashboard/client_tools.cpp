#include "shared/dashboard/client_tools.h"

#include "shared/core/schema.h"
#include "shared/core/text.h"
#include "shared/dashboard/page_sources.h"
#include "shared/dashboard/routes.h"

namespace mcpstack::dashboard {
namespace {

constexpr std::string_view noArguments = R"({"type":"object","properties":{},"additionalProperties":false})";

constexpr std::string_view navigateSchema = R"({
  "type": "object", "additionalProperties": false, "required": ["route"],
  "properties": {
    "route": {"type": "string", "description": "Path and optional query, with real ids in place of :names."}
  }
})";

constexpr std::string_view insightSchema = R"({
  "type": "object", "additionalProperties": false, "required": ["title", "summary"],
  "properties": {
    "title": {"type": "string", "minLength": 1, "maxLength": 200},
    "summary": {"type": "string", "maxLength": 2000, "description": "The finding, in one or two plain sentences."},
    "tone": {"type": "string", "enum": ["ok", "info", "warning", "critical"]},
    "metrics": {"type": "array", "maxItems": 12, "items": {
      "type": "object", "additionalProperties": false, "required": ["label", "value"],
      "properties": {
        "label": {"type": "string"},
        "value": {"type": "string", "description": "Formatted with its unit, such as 4.2% or 180 ms."}
      }
    }},
    "findings": {"type": "array", "maxItems": 30, "items": {"type": "string"},
                 "description": "Evidence or next steps, the most important first."},
    "links": {"type": "array", "maxItems": 10, "items": {
      "type": "object", "additionalProperties": false, "required": ["label", "route"],
      "properties": {
        "label": {"type": "string", "minLength": 1},
        "route": {"type": "string", "description": "A route that navigateDashboard accepts."}
      }
    }}
  }
})";

constexpr std::string_view chartSchema = R"({
  "type": "object", "additionalProperties": false, "required": ["title", "kind", "labels", "series"],
  "properties": {
    "title": {"type": "string", "minLength": 1, "maxLength": 200},
    "kind": {"type": "string", "enum": ["line", "bar"]},
    "unit": {"type": "string", "maxLength": 40, "description": "Of every series, such as ms, % or requests."},
    "labels": {"type": "array", "minItems": 1, "maxItems": 2000, "items": {"type": "string"},
               "description": "The x axis: category names, or RFC 3339 timestamps for a time axis."},
    "series": {"type": "array", "minItems": 1, "maxItems": 6, "items": {
      "type": "object", "additionalProperties": false, "required": ["name", "values"],
      "properties": {
        "name": {"type": "string"},
        "values": {"type": "array", "items": {"type": ["number", "null"]},
                   "description": "One for each label; null where there is no data."}
      }
    }}
  }
})";

constexpr std::string_view listSchema = R"({
  "type": "object", "additionalProperties": false, "required": ["title"],
  "properties": {
    "title": {"type": "string", "minLength": 1, "maxLength": 200},
    "columns": {"type": "array", "maxItems": 12, "description": "Leave out for the default columns.", "items": {
      "type": "object", "additionalProperties": false, "required": ["key", "label"],
      "properties": {
        "key": {"type": "string", "description": "A member of each row."},
        "label": {"type": "string"},
        "format": {"type": "string", "enum": ["text", "code", "number", "time", "duration", "status"],
                   "description": "A time is RFC 3339; a duration is in milliseconds."}
      }
    }},
    "rows": {"type": "array", "maxItems": 1000, "items": {"type": "object"},
             "description": "Only for data that no page source serves."},
    "page": {
      "type": "object", "additionalProperties": false, "required": ["source"],
      "properties": {
        "source": {"type": "string", "enum": ["serverRequestLogs", "serverDeploymentOperations",
                                              "serverDeploymentLogs", "gatewayLogs", "agentConversations"]},
        "params": {
          "type": "object", "additionalProperties": false,
          "description": "The id that the source needs, by default the one on screen. serverRequestLogs also takes status, tool and range; gatewayLogs takes status and range.",
          "properties": {
            "serverId": {"type": "string"}, "gatewayId": {"type": "string"}, "agentId": {"type": "string"},
            "status": {"type": "string", "enum": ["error", "success"]},
            "tool": {"type": "string"},
            "range": {"type": "string", "enum": ["1h", "24h", "7d", "30d"]}
          }
        },
        "cursor": {"type": "string", "description": "The nextCursor that follows the given rows."},
        "maxRows": {"type": "integer", "minimum": 1, "description": "How many rows the user asked for."}
      }
    }
  }
})";

std::string describeNavigation() {
  std::string text =
      "Opens a dashboard page. Use it only when the user asks to open or go to something. Take ids from tool "
      "results or the page context. The query may hold range (1h, 24h, 7d, 30d), status (error, success), "
      "tool and serverId. Routes:";
  for (const Route& route : routeTable()) {
    text.append(" ").append(route.pattern);
  }
  return text;
}

Result<> checkSeriesLengths(JsonView chart) {
  const auto expected = static_cast<std::int64_t>(chart["labels"].size());
  for (const JsonView series : chart["series"].items()) {
    if (std::cmp_equal(series["values"].size(), expected)) continue;
    return invalid("The series " + quote(series["name"].string()) + " must have " +
                   counted(expected, "value") + ", one for each label.");
  }
  return {};
}

}  // namespace

std::span<const ClientTool> clientTools() {
  static const std::string navigation = describeNavigation();
  static const ClientTool tools[] = {
      {"getDashboardContext",
       "Reads what the user is looking at: route, page kind, resource ids, tab, filters, time range, "
       "organization and permission hints. The hints do not grant anything; the server checks every call.",
       Json::literal(noArguments)},
      {"refreshDashboardView",
       "Reloads the data of the page on screen. Call it after a write succeeds, or when the user asks.",
       Json::literal(noArguments)},
      {"navigateDashboard", navigation, Json::literal(navigateSchema)},
      {"renderPaginatedResourceList",
       "Shows a table in the chat. For request logs, deployments and conversations, give `page` and no rows: "
       "the table loads and pages them by itself, however many there are. For other lists, give `rows` from "
       "a tool result. With neither, it shows the logs or conversations of the resource on screen. Do not "
       "repeat the rows in your reply.",
       Json::literal(listSchema)},
      {"renderOperationsInsight",
       "Shows a card with a summary, diagnosis or recommendation. Lead with the finding, and use only "
       "figures "
       "from tool results. Do not repeat the card in your reply.",
       Json::literal(insightSchema)},
      {"renderOperationsChart",
       "Shows a chart of figures from tool results: a line for change over time, bars to compare things. "
       "Series share one axis, so chart different units separately.",
       Json::literal(chartSchema)},
  };
  return tools;
}

Result<> checkClientCall(std::string_view name, JsonView arguments) {
  const auto tools = clientTools();
  const auto tool = std::ranges::find(tools, name, &ClientTool::name);
  if (tool == tools.end()) return fail(Code::not_found, "No browser tool is named " + quote(name) + ".");
  TRY(validate(tool->parameters, arguments));

  // Each of these members belongs to one tool, as the schemas have just shown.
  if (arguments["route"].exists()) TRY(resolveRoute(arguments["route"].string()));
  for (const JsonView link : arguments["links"].items()) {
    TRY(resolveRoute(link["route"].string()));
  }
  if (arguments["page"].exists()) TRY(checkPageSpec(arguments["page"]));
  return checkSeriesLengths(arguments);
}

}  // namespace mcpstack::dashboard
