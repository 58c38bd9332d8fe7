#pragma once

#include "shared/session/protocol/messages.h"

// An effect is a command that has the host act on the network, the page or the clock. web/sdk/src/driver.ts
// performs them. Each record borrows its text, so it must be added to Commands at once.
namespace mcpstack::session {

// Sends a request, feeds its response to Session::receive, and reports `closed`.
struct OpenStream {
  static constexpr std::string_view type = "open";
  std::int64_t stream = 0;
  std::string_view path;
  // A request with a body is a POST. The JSON is text, so that JavaScript cannot round its numbers.
  std::optional<std::string_view> body;
  JSON_FIELDS(stream, path, body)
};

struct AbortStream {
  static constexpr std::string_view type = "abort";
  JSON_FIELDS()
};

// Sends a POST without a body, and ignores the response.
struct Post {
  static constexpr std::string_view type = "post";
  std::string_view path;
  JSON_FIELDS(path)
};

// Asks the server to undo a call's write, and reports `undone`.
struct RequestUndo {
  static constexpr std::string_view type = "undo";
  std::string_view id;
  std::string_view path;
  JSON_FIELDS(id, path)
};

// Gets a page of a table's rows from the server, and reports `page`.
struct LoadPage {
  static constexpr std::string_view type = "loadPage";
  std::string_view id;
  std::string_view path;
  JSON_FIELDS(id, path)
};

// Gets a page of a table's rows from one of the host's page sources, and reports `page`.
struct LoadHostPage {
  static constexpr std::string_view type = "loadHostPage";
  std::string_view id;
  std::string_view source;
  JsonObject params;
  std::size_t limit = 0;
  std::optional<std::string_view> cursor;
  JSON_FIELDS(id, source, params, limit, cursor)
};

// Runs one of the host's frontend tools, and reports `toolDone`.
struct ExecuteTool {
  static constexpr std::string_view type = "execute";
  std::string_view id;
  std::string_view name;
  JsonObject arguments;
  JSON_FIELDS(id, name, arguments)
};

// Opens a page of the dashboard, and reports `toolDone`.
struct Navigate {
  static constexpr std::string_view type = "navigate";
  std::string_view id;
  std::string_view route;
  JSON_FIELDS(id, route)
};

// Reloads the data of the dashboard's page. If a call waits for that, it reports `toolDone` with the call's
// id.
struct Refresh {
  static constexpr std::string_view type = "refresh";
  std::optional<std::string_view> id;
  JSON_FIELDS(id)
};

struct AbortTool {
  static constexpr std::string_view type = "abortTool";
  JSON_FIELDS()
};

// Reports `timer` after a delay. It replaces an earlier timer of the same name.
struct SetTimer {
  static constexpr std::string_view type = "wait";
  Timer timer = Timer::silence;
  std::int64_t ms = 0;
  JSON_FIELDS(timer, ms)
};

using Effects = TypeList<OpenStream, AbortStream, Post, RequestUndo, LoadPage, LoadHostPage, ExecuteTool,
                         Navigate, Refresh, AbortTool, SetTimer, SavedSession>;

}  // namespace mcpstack::session
