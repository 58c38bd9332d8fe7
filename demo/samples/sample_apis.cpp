#include "demo/samples/sample_apis.h"

#include <thread>

#include "demo/samples/weather.h"
#include "native/base/embedded.h"
#include "native/server/endpoints/responses.h"

namespace mcpstack {

std::span<const EmbeddedFile> sampleFiles();

namespace demo {

std::string_view sampleFile(std::string_view path) {
  const auto file = std::ranges::find(sampleFiles(), path, &EmbeddedFile::path);
  return file == sampleFiles().end() ? "" : file->content;
}

Result<std::unique_ptr<SampleApis>> SampleApis::start(int port, std::unique_ptr<Helpdesk> helpdesk) {
  auto listening = http::Server::listen({.port = port, .maxBodyBytes = std::size_t{1} << 20});
  if (!listening) {
    return fail(listening.error().code,
                listening.error().message + " The demo's sample APIs need the port after --port.");
  }
  auto apis = std::make_unique<SampleApis>();
  apis->helpdesk_ = std::move(helpdesk);
  const Json records = Json::literal(sampleFile("records.json"));
  for (const auto [name, list] : records.members()) {
    apis->collections_.try_emplace(std::string(name), list);
  }
  apis->http_ = *std::move(listening);
  apis->http_->start([self = apis.get()](const http::Request& request) {
    Result<http::Response> response = self->handle(request);
    return response ? *std::move(response) : server::errorResponse(response.error());
  });
  return apis;
}

Result<http::Response> SampleApis::handle(const http::Request& request) {
  if (auto response = helpdesk_->handle(request)) return *std::move(response);
  const std::string_view path = std::string_view(request.path).substr(1);
  if (path == "weather/mcp") return handleWeatherRequest(request);
  if (const std::string_view file = sampleFile(path); !file.empty() && path.contains("/openapi.")) {
    return http::Response{
        .contentType = path.ends_with(".json") ? "application/json" : "text/plain; charset=utf-8",
        .body = std::string(file)};
  }

  const auto segments = split(path, '/');
  const auto collection = collections_.find(join(segments | std::views::take(2), "/"));
  if (collection == collections_.end()) {
    return fail(Code::not_found, "No sample API is at " + quote(request.path) + ".");
  }

  // The inventory is the demo's degraded server: it is slow, and fails one stock lookup in three.
  if (collection->first == "inventory/stock") {
    std::this_thread::sleep_for(std::chrono::milliseconds(600));
    if (++stockRequests_ % 3 == 0) {
      return http::Response{
          .status = 503, .contentType = "text/plain", .body = "The stock service is overloaded."};
    }
  }
  return collection->second.handle(request, std::span(segments).subspan(2));
}

}  // namespace demo
}  // namespace mcpstack
