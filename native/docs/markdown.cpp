#include "native/docs/markdown.h"

#include <cmark-gfm-extension_api.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "native/docs/words.h"
#include "shared/core/text.h"

// Its header, cmark-gfm-core-extensions.h, includes a config.h that the package does not install.
extern "C" void cmark_gfm_core_extensions_ensure_registered();

namespace mcpstack::docs {
namespace {

template <class Visit>
void walk(Node root, const Visit& visit) {
  const std::unique_ptr<cmark_iter, void (*)(cmark_iter*)> steps(cmark_iter_new(root), cmark_iter_free);
  for (auto event = cmark_iter_next(steps.get()); event != CMARK_EVENT_DONE;
       event = cmark_iter_next(steps.get())) {
    visit(cmark_iter_get_node(steps.get()), event == CMARK_EVENT_ENTER);
  }
}

Document parseWithExtensions(std::string_view markdown) {
  // While it parses, cmark-gfm keeps the extensions' special characters in a global table.
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, void (*)(cmark_parser*)> parser(
      cmark_parser_new(CMARK_OPT_STRIKETHROUGH_DOUBLE_TILDE), cmark_parser_free);
  for (const char* extension : {"table", "strikethrough", "autolink"}) {
    cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension(extension));
  }
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  return {cmark_parser_finish(parser.get()), cmark_node_free};
}

Node literalAsText(Node node) {
  Node text = cmark_node_new(CMARK_NODE_TEXT);
  cmark_node_set_literal(text, cmark_node_get_literal(node));
  return text;
}

// Returns what follows a node in plain text, where each block and table row has a line of its own.
std::string_view separatorAfter(Node node) {
  if (isKind(node, "table_cell")) return cmark_node_next(node) != nullptr ? " – " : "\n";
  return isKind(node, "paragraph") || isKind(node, "heading") ? "\n" : "";
}

std::string takeRendered(char* rendered) {
  const std::unique_ptr<char, void (*)(void*)> owned(rendered, std::free);
  return std::string(trim(rendered));
}

std::string takeExplicitId(Node heading) {
  Node last = cmark_node_last_child(heading);
  if (cmark_node_get_type(last) != CMARK_NODE_TEXT) return "";
  const std::string text = cmark_node_get_literal(last);
  const std::size_t start = text.rfind("{#");
  if (start == std::string::npos || !text.ends_with('}')) return "";
  std::string title = text.substr(0, start);
  title.erase(title.find_last_not_of(' ') + 1);
  cmark_node_set_literal(last, title.c_str());
  return std::string(trim(std::string_view(text).substr(start + 2, text.size() - start - 3)));
}

// Makes a repeated anchor unique by numbering it: "steps", "steps-1", "steps-2".
std::string claimAnchor(const std::string& wanted, std::map<std::string, int>& repeats) {
  std::string anchor = wanted;
  while (!repeats.try_emplace(anchor).second) {
    anchor = wanted + "-" + std::to_string(++repeats[wanted]);
  }
  return anchor;
}

}  // namespace

Document parseMarkdown(std::string_view markdown) {
  Document document = parseWithExtensions(markdown);
  // Text and URLs point into their block's memory, so they are copied before any block is replaced.
  cmark_node_own(document.get());
  for (Node html : descendantsOf(document.get(), CMARK_NODE_HTML_INLINE)) {
    replaceNode(html, literalAsText(html));
  }
  for (Node html : descendantsOf(document.get(), CMARK_NODE_HTML_BLOCK)) {
    Node paragraph = cmark_node_new(CMARK_NODE_PARAGRAPH);
    cmark_node_append_child(paragraph, literalAsText(html));
    replaceNode(html, paragraph);
  }
  return document;
}

std::vector<Node> childrenOf(Node parent) {
  std::vector<Node> children;
  for (Node child = cmark_node_first_child(parent); child != nullptr; child = cmark_node_next(child)) {
    children.push_back(child);
  }
  return children;
}

std::vector<Node> descendantsOf(Node root, cmark_node_type type) {
  std::vector<Node> found;
  walk(root, [&](Node node, bool entering) {
    if (entering && cmark_node_get_type(node) == type) found.push_back(node);
  });
  return found;
}

bool isKind(Node node, std::string_view kind) {
  return node != nullptr && cmark_node_get_type_string(node) == kind;
}

std::string plainText(Node root) {
  std::string text;
  walk(root, [&](Node node, bool entering) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (!entering) {
      text += separatorAfter(node);
    } else if (type == CMARK_NODE_TEXT || type == CMARK_NODE_CODE || type == CMARK_NODE_CODE_BLOCK) {
      text += cmark_node_get_literal(node);
    } else if (type == CMARK_NODE_SOFTBREAK || type == CMARK_NODE_LINEBREAK) {
      text += ' ';
    }
  });
  return std::string(trim(text));
}

std::string toMarkdown(Node root) {
  return takeRendered(cmark_render_commonmark(root, CMARK_OPT_NOBREAKS, 0));
}

std::string toHtml(Node root) {
  return takeRendered(cmark_render_html(root, CMARK_OPT_DEFAULT, nullptr));
}

void replaceNode(Node node, Node replacement) {
  for (Node child : childrenOf(node)) {
    cmark_node_append_child(replacement, child);
  }
  cmark_node_replace(node, replacement);
  cmark_node_free(node);
}

void unwrapNode(Node node) {
  for (Node child : childrenOf(node)) {
    cmark_node_insert_before(node, child);
  }
  cmark_node_free(node);
}

std::vector<MarkdownSection> outline(const Document& document) {
  std::vector<MarkdownSection> parts(1);
  // The opening has the empty anchor, which a heading of symbols alone would get too.
  std::map<std::string, int> repeats{{"", 0}};
  for (Node block : childrenOf(document.get())) {
    if (isKind(block, "list") || isKind(block, "table")) {
      std::ranges::copy(childrenOf(block), std::back_inserter(parts.back().passages));
    } else if (isKind(block, "heading")) {
      MarkdownSection part{
          .heading = block, .level = cmark_node_get_heading_level(block), .anchor = takeExplicitId(block)};
      part.title = plainText(block);
      if (part.anchor.empty()) part.anchor = claimAnchor(anchorOf(part.title), repeats);
      const bool isTitle = part.level == 1 && parts.size() == 1 && parts.front().heading == nullptr;
      if (isTitle) {
        parts.front().heading = block;
        parts.front().title = std::move(part.title);
      } else {
        parts.push_back(std::move(part));
      }
    } else if (!wordsOf(plainText(block)).empty()) {
      parts.back().passages.push_back(block);
    }
  }
  return parts;
}

}  // namespace mcpstack::docs
