#include "native/docs/page.h"

#include <cmark-gfm-extension_api.h>
#include <cmark-gfm.h>

#include <map>
#include <memory>
#include <mutex>

#include "shared/core/text.h"

// Its header, cmark-gfm-core-extensions.h, includes a config.h that the package does not install.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace mcpstack::docs {
namespace {

template <class T>
using Owned = std::unique_ptr<T, void (*)(T*)>;

Owned<cmark_node> parseMarkdown(std::string_view markdown) {
  static std::once_flag registered;
  std::call_once(registered, cmark_gfm_core_extensions_ensure_registered);
  const Owned<cmark_parser> parser(cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  return {cmark_parser_finish(parser.get()), cmark_node_free};
}

// What stands after a node in plain text: each block and table row gets a line.
std::string_view separatorAfter(cmark_node* node) {
  const std::string_view type = cmark_node_get_type_string(node);
  if (type == "table_cell") return cmark_node_next(node) != nullptr ? " – " : "\n";
  return type == "paragraph" || type == "heading" ? "\n" : "";
}

std::string plainText(cmark_node* root) {
  std::string text;
  const Owned<cmark_iter> walk(cmark_iter_new(root), cmark_iter_free);
  for (auto event = cmark_iter_next(walk.get()); event != CMARK_EVENT_DONE;
       event = cmark_iter_next(walk.get())) {
    cmark_node* node = cmark_iter_get_node(walk.get());
    const cmark_node_type type = cmark_node_get_type(node);
    if (event == CMARK_EVENT_EXIT) {
      text += separatorAfter(node);
    } else if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE || type == CMARK_NODE_CODE_BLOCK) {
      text += cmark_node_get_literal(node);
    } else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
      text += ' ';
    }
  }
  return text;
}

std::string anchorFor(std::string_view heading, std::map<std::string, int>& uses) {
  std::string anchor;
  for (const char character : lowercase(heading)) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte >= 0x80 || std::isalnum(byte) != 0 || character == '-' || character == '_') anchor += character;
    if (character == ' ') anchor += '-';
  }
  const int earlier = uses[anchor]++;
  return earlier == 0 ? anchor : anchor + "-" + std::to_string(earlier);
}

// Takes a block between two "---" lines off the start of `markdown`, and gives the title in it, if any.
std::string takeFrontMatter(std::string& markdown) {
  constexpr std::string_view fence = "\n---\n";
  const std::size_t end = markdown.starts_with("---\n") ? markdown.find(fence) : std::string::npos;
  if (end == std::string::npos) return "";

  constexpr std::string_view key = "title:";
  std::string title;
  for (const std::string_view line : split(std::string_view(markdown).substr(0, end), '\n')) {
    if (line.starts_with(key)) title = trim(line.substr(key.size()));
  }
  if (title.size() > 1 && title.front() == title.back() && (title.front() == '"' || title.front() == '\'')) {
    title = title.substr(1, title.size() - 2);
  }
  markdown.erase(0, end + fence.size());
  return title;
}

}  // namespace

std::string Page::url(std::string_view anchor) const {
  const std::string path = "/docs/" + replaceAll(percentEncode(slug), "%2F", "/");
  return anchor.empty() ? path : path + "#" + percentEncode(anchor);
}

Page readPage(std::string_view slug, std::string_view source) {
  constexpr std::string_view byteOrderMark = "\uFEFF";
  if (source.starts_with(byteOrderMark)) source.remove_prefix(byteOrderMark.size());
  Page page{.slug = std::string(slug), .markdown = repairUtf8(replaceAll(source, "\r\n", "\n"))};
  page.title = takeFrontMatter(page.markdown);

  std::map<std::string, int> anchorUses;
  page.sections.emplace_back();
  const Owned<cmark_node> document = parseMarkdown(page.markdown);
  for (cmark_node* block = cmark_node_first_child(document.get()); block != nullptr;
       block = cmark_node_next(block)) {
    if (cmark_node_get_type(block) != CMARK_NODE_HEADING) {
      page.sections.back().text += plainText(block);
      continue;
    }
    std::string heading(trim(plainText(block)));
    std::string anchor = anchorFor(heading, anchorUses);
    const bool topLevel = cmark_node_get_heading_level(block) == 1;
    if (topLevel && page.title.empty()) page.title = heading;
    // The title's own heading belongs to the opening.
    if (!topLevel || heading != page.title || page.sections.size() > 1) {
      page.sections.push_back({.heading = std::move(heading), .anchor = std::move(anchor)});
    }
  }
  if (page.title.empty()) page.title = page.slug;
  page.sections.front().heading = page.title;
  return page;
}

}  // namespace mcpstack::docs
