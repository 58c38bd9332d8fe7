#pragma once

#include "native/docs/library.h"
#include "native/http/server.h"

namespace mcpstack::site {

// The HTML templates that are built from web/site.
struct Templates {
  std::string_view layout;
  std::string_view home;
  std::string_view docs;
};

// Serves the public pages: /site, and everything under /docs.
class Site {
 public:
  Site(const docs::Library& library, Templates templates) : library_(library), templates_(templates) {}

  // Answers a GET or HEAD request for /site, or for a path under /docs.
  [[nodiscard]] Result<http::Response> handle(const http::Request& request) const;

 private:
  struct View;

  [[nodiscard]] http::Response render(const View& view) const;
  [[nodiscard]] http::Response home() const;
  [[nodiscard]] http::Response docsPage(const docs::Collection& collection, std::string_view slug) const;

  const docs::Library& library_;
  Templates templates_;
};

}  // namespace mcpstack::site
