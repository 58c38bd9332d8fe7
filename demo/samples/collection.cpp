#include "demo/samples/collection.h"

#include "native/server/endpoints/responses.h"

namespace mcpstack::demo {

using server::jsonResponse;

namespace {

void assignMembers(Json& record, JsonView changes) {
  for (const auto [name, value] : changes.members()) {
    if (name != "id") record.set(name, value);
  }
}

}  // namespace

Collection::Collection(JsonView records, Json defaults) : defaults_(std::move(defaults)) {
  for (const JsonView record : records.items()) {
    records_.emplace_back(record);
  }
  const std::string_view lastId = records_.back()["id"].string();
  idPrefix_ = lastId.substr(0, lastId.find('-') + 1);
  lastNumber_ = parseInteger(lastId.substr(idPrefix_.size())).value();
}

// `query` searches whole records, and any other parameter must equal the field of its name.
Json Collection::matching(std::string_view query) const {
  const QueryParameters filters = parseQuery(query);
  Json items = Json::array();
  for (const Json& record : records_) {
    const bool matches = std::ranges::all_of(filters, [&](const auto& filter) {
      const auto& [name, value] = filter;
      return name == "query" ? lowercase(record.dump()).contains(lowercase(value))
                             : record[name].string() == value;
    });
    if (matches) items.push(record);
  }
  return Json::object({{"items", std::move(items)}});
}

Result<http::Response> Collection::handle(const http::Request& request,
                                          std::span<const std::string_view> path) {
  const Json body = request.body.empty() ? Json::object() : TRY(Json::parse(request.body));
  const std::scoped_lock lock(mutex_);

  if (path.empty()) {
    if (request.method == "GET") return jsonResponse(matching(request.query));
    if (request.method != "POST") return server::methodNotAllowed("GET, POST");
    Json& record = records_.emplace_back(defaults_).set("id", idPrefix_ + std::to_string(++lastNumber_));
    assignMembers(record, body);
    return jsonResponse(record, 201);
  }

  const std::string id = percentDecode(path.front());
  const auto record = std::ranges::find(records_, id, [](const Json& each) { return each["id"].string(); });
  if (record == records_.end()) return fail(Code::not_found, "Nothing has the id " + quote(id) + ".");

  if (path.size() > 1) {
    if (!(*record)[path[1]].isArray())
      return fail(Code::not_found, quote(id) + " has no list " + quote(path[1]) + ".");
    if (request.method != "POST") return server::methodNotAllowed("POST");
    return jsonResponse(record->set(path[1], record->take(path[1]).push(body)), 201);
  }
  if (request.method == "DELETE") {
    records_.erase(record);
    return http::Response{.status = 204};
  }
  if (request.method == "PATCH") assignMembers(*record, body);
  return jsonResponse(*record);
}

}  // namespace mcpstack::demo
