#include "shared/dashboard/renderers.h"

#include "shared/core/text.h"

namespace mcpstack::dashboard {
namespace {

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
                 "description": "Evidence or next steps, the most important first."}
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
             "description": "Only for data that no page source serves."}
  }
})";

constexpr std::string_view pageSchema = R"({
  "type": "object", "additionalProperties": false, "required": ["source"],
  "properties": {
    "cursor": {"type": "string", "description": "The nextCursor that follows the given rows."},
    "maxRows": {"type": "integer", "minimum": 1, "description": "How many rows the user asked for."}
  }
})";

// A null property is left out.
Json withProperty(Json schema, std::string_view name, Json property) {
  Json properties = schema.take("properties");
  if (!property.isNull()) properties.add(name, std::move(property));
  schema.add("properties", std::move(properties));
  return schema;
}

}  // namespace

ClientTool listTool(Json sources, Json params) {
  Json page;
  if (!sources.isNull()) {
    page = withProperty(Json::literal(pageSchema), "source", std::move(sources));
    page = withProperty(std::move(page), "params", std::move(params));
  }
  return {listRenderer,
          "Shows a table in the chat. If a page source serves the list, give `page` and no rows: the table "
          "loads and pages them by itself, however many there are. For other lists, give `rows` from a tool "
          "result. Do not repeat the rows in your reply.",
          withProperty(Json::literal(listSchema), "page", std::move(page))};
}

ClientTool insightTool(Json links) {
  return {insightRenderer,
          "Shows a card with a summary, diagnosis or recommendation. Lead with the finding, and use only "
          "figures from tool results. Do not repeat the card in your reply.",
          withProperty(Json::literal(insightSchema), "links", std::move(links))};
}

ClientTool chartTool() {
  return {chartRenderer,
          "Shows a chart of figures from tool results: a line for change over time, bars to compare things. "
          "Series share one axis, so chart different units separately.",
          Json::literal(chartSchema)};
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

}  // namespace mcpstack::dashboard
