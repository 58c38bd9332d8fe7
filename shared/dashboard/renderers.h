#pragma once

#include "shared/dashboard/client_tools.h"

// The three tools that put a card in the chat. The dashboard and host apps each add their own page sources.
namespace mcpstack::dashboard {

constexpr std::string_view listRenderer = "renderPaginatedResourceList";
constexpr std::string_view insightRenderer = "renderOperationsInsight";
constexpr std::string_view chartRenderer = "renderOperationsChart";

// `sources` and `params` are the schemas of those members of a page spec. Without sources, a table takes only
// rows.
ClientTool listTool(Json sources, Json params);
// `links` is the schema of that member, or null for a card without links.
ClientTool insightTool(Json links);
ClientTool chartTool();

// What the chart's schema cannot say.
Result<> checkSeriesLengths(JsonView chart);

}  // namespace mcpstack::dashboard
