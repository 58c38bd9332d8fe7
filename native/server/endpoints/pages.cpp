#include "native/server/endpoints/pages.h"

#include "native/base/embedded.h"
#include "native/server/endpoints/responses.h"
#include "native/server/routing/request_context.h"
#include "native/site/site.h"
#include "shared/dashboard/routes.h"

namespace mcpstack {

std::span<const EmbeddedFile> webFiles();

namespace server {
namespace {

constexpr std::string_view contentSecurityPolicy =
    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data:; object-src 'none'; "
    "base-uri 'none'; frame-ancestors 'none'";

const EmbeddedFile* findWebFile(std::string_view path) {
  const auto found = std::ranges::find(webFiles(), path, &EmbeddedFile::path);
  return found == webFiles().end() ? nullptr : &*found;
}

std::string contentTypeOf(std::string_view path) {
  constexpr std::array<std::pair<std::string_view, std::string_view>, 6> types{{
      {".html", "text/html; charset=utf-8"},
      {".js", "text/javascript; charset=utf-8"},
      {".css", "text/css; charset=utf-8"},
      {".wasm", "application/wasm"},
      {".svg", "image/svg+xml"},
      {".woff2", "font/woff2"},
  }};
  for (const auto& [ending, type] : types) {
    if (path.ends_with(ending)) return std::string(type);
  }
  return "application/octet-stream";
}

bool acceptsEncoding(const http::Request& request, std::string_view encoding) {
  return std::ranges::any_of(
      split(headerValue(request.headers, "Accept-Encoding"), ','), [&](std::string_view offer) {
        return trim(offer.substr(0, offer.find(';'))) == encoding && !offer.ends_with("q=0");
      });
}

http::Response fileResponse(const http::Request& request, const std::string& path) {
  // These three files keep their names from build to build. All others have a hash in theirs.
  const bool changes = path == "index.html" || path == "favicon.svg" || path == "sdk/mcpstack.js";
  http::Response response{
      .headers = {{"Cache-Control", changes ? "no-cache" : "public, max-age=31536000, immutable"},
                  {"Vary", "Accept-Encoding"}},
      .contentType = contentTypeOf(path)};

  for (const auto& [encoding, ending] : {std::pair("br", ".br"), std::pair("gzip", ".gz")}) {
    if (const EmbeddedFile* packed = findWebFile(path + ending);
        packed && acceptsEncoding(request, encoding)) {
      response.headers.emplace_back("Content-Encoding", encoding);
      response.body = packed->content;
      return response;
    }
  }
  if (const EmbeddedFile* file = findWebFile(path)) response.body = file->content;
  return response;
}

http::Response dashboardResponse(const http::Request& request, int status) {
  http::Response response = fileResponse(request, "index.html");
  response.status = status;
  response.headers.emplace_back("Content-Security-Policy", contentSecurityPolicy);
  response.headers.emplace_back("Referrer-Policy", "same-origin");
  return response;
}

std::string_view templateAt(std::string_view path) {
  const EmbeddedFile* file = findWebFile(path);
  return file != nullptr ? file->content : "";
}

bool isRead(const http::Request& request) {
  return request.method == "GET" || request.method == "HEAD";
}

// HTML files are templates or the dashboard's shell, and are never served under their own names.
bool isServedFile(const std::string& path) {
  return !path.contains(".html") && findWebFile(path) != nullptr;
}

}  // namespace

Result<http::Response> serveSdkFile(const RequestContext& context) {
  const std::string file = context.request.path.substr(1);
  if (!isRead(context.request) || !isServedFile(file)) return serveNotFound(context);
  return fileResponse(context.request, file);
}

Result<http::Response> serveSite(const RequestContext& context) {
  if (!isRead(context.request)) return serveNotFound(context);
  static const site::Templates templates{.layout = templateAt("layout.html"),
                                         .home = templateAt("site/home.html"),
                                         .docs = templateAt("site/docs.html")};
  return site::Site(*context.services.library, templates).handle(context.request);
}

Result<http::Response> serveDashboard(const RequestContext& context) {
  const http::Request& request = context.request;
  if (!isRead(request)) return serveNotFound(context);
  if (const std::string file = request.path.substr(1); isServedFile(file)) return fileResponse(request, file);
  if (request.path == "/sign-in" || request.path == "/welcome") return dashboardResponse(request, 200);

  if (dashboard::resolveRoute(request.path)) {
    if (context.services.authenticator.hasValidToken(request)) return dashboardResponse(request, 200);
    const std::string next = request.query.empty() ? request.path : request.path + '?' + request.query;
    return redirect(next == "/" ? "/sign-in" : "/sign-in?next=" + percentEncode(next));
  }
  if (headerValue(request.headers, "Accept").contains("text/html")) return dashboardResponse(request, 404);
  return serveNotFound(context);
}

Result<http::Response> serveNotFound(const RequestContext& context) {
  return fail(Code::not_found, "There is nothing at " + quote(context.request.path) + ".");
}

}  // namespace server
}  // namespace mcpstack
