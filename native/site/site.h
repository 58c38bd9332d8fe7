#pragma once

#include "native/docs/library.h"
#include "native/http/server.h"

namespace mcpstack::site {

// The built files of web/site.
struct Templates {
  std::string_view layout;
  std::string_view home;
  std::string_view docs;
};

// The public pages: /site, and all that is under /docs.
class Site {
 public:
  Site(const docs::Library& library, Templates templates) : library_(library), templates_(templates) {}

  static bool serves(std::string_view path);
  // For a GET or a HEAD.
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
