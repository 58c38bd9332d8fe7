#include "native/server/endpoints/pages.h"

#include "native/base/embedded.h"
#include "native/server/endpoints/responses.h"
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
  // These three keep their names from build to build; all others have a hash in theirs.
  const bool changes = path == "index.html" || path == "favicon.svg" || path == "sdk/mcpstack.js";
  http::Response response{
      .headers = {{"Cache-Control", changes ? "no-cache" : "public, max-age=31536000, immutable"},
                  {"Vary", "Accept-Encoding"}},
      .contentType = contentTypeOf(path)};
  if (path.starts_with("sdk/")) response.headers.emplace_back("Access-Control-Allow-Origin", "*");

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

http::Response appResponse(const http::Request& request, int status) {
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

http::Response siteResponse(const docs::Library& library, const http::Request& request) {
  static const site::Templates templates{.layout = templateAt("layout.html"),
                                         .home = templateAt("site/home.html"),
                                         .docs = templateAt("site/docs.html")};
  Result<http::Response> response = site::Site(library, templates).handle(request);
  return response ? *std::move(response) : errorResponse(response.error());
}

}  // namespace

http::Response handlePageRequest(const Doorman& doorman, const docs::Library& library,
                                 const http::Request& request) {
  const bool reads = request.method == "GET" || request.method == "HEAD";
  if (reads) {
    if (site::Site::serves(request.path)) return siteResponse(library, request);
    const std::string file = request.path.substr(1);
    if (!file.contains(".html") && findWebFile(file)) return fileResponse(request, file);
    if (request.path == "/sign-in" || request.path == "/welcome") return appResponse(request, 200);

    if (dashboard::resolveRoute(request.path)) {
      if (doorman.hasValidToken(request)) return appResponse(request, 200);
      const std::string next = request.query.empty() ? request.path : request.path + '?' + request.query;
      return redirect(next == "/" ? "/sign-in" : "/sign-in?next=" + percentEncode(next));
    }
    // The public port serves the SDK, and must not show the dashboard for a file that it lacks.
    const bool wantsPage = headerValue(request.headers, "Accept").contains("text/html");
    if (wantsPage && !file.starts_with("sdk/")) return appResponse(request, 404);
  }
  return errorResponse({Code::not_found, "There is nothing at " + quote(request.path) + "."});
}

}  // namespace server
}  // namespace mcpstack
