#pragma once

#include <cmark-gfm.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

// Helpers for cmark-gfm's syntax tree, and its division into sections and passages.
namespace mcpstack::docs {

using Node = cmark_node*;
using Document = std::unique_ptr<cmark_node, void (*)(cmark_node*)>;

// Parses GitHub Flavored Markdown. Raw HTML becomes plain text.
Document parseMarkdown(std::string_view markdown);

std::vector<Node> childrenOf(Node parent);
// Returns the nodes of one type in document order, so that each precedes those inside it.
std::vector<Node> descendantsOf(Node root, cmark_node_type type);
// Compares a node's type by name, because extension types such as "table_row" have no constant.
bool isKind(Node node, std::string_view kind);
std::string plainText(Node root);
std::string toMarkdown(Node root);
std::string toHtml(Node root);

// Puts `replacement` where `node` is, gives it the children, and frees `node`.
void replaceNode(Node node, Node replacement);
// Replaces a node with its children, and frees it.
void unwrapNode(Node node);

// A heading and the nodes between it and the next heading.
struct MarkdownSection {
  // It is null for the opening section of a page without a title.
  Node heading = nullptr;
  int level = 1;
  std::string title;
  // The heading's {#id}, or else the anchor that GitHub would give it. The opening section's is empty.
  std::string anchor;
  // The blocks that can be quoted alone: paragraphs, code blocks, quotes, list items and table rows.
  std::vector<Node> passages;
};

// Splits a document at its headings, and removes each {#id} from its heading. The first section is always the
// page's opening, which holds the title and the text before any other heading.
std::vector<MarkdownSection> outline(const Document& document);

}  // namespace mcpstack::docs
