#pragma once

#include <cmark-gfm.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

// The tree that cmark-gfm makes of a page, and its division into sections and passages.
namespace mcpstack::docs {

using Node = cmark_node*;
using Document = std::unique_ptr<cmark_node, void (*)(cmark_node*)>;

// GitHub's dialect. Raw HTML comes out as text.
Document parseMarkdown(std::string_view markdown);

std::vector<Node> childrenOf(Node parent);
// In document order, so each comes before those inside it.
std::vector<Node> descendantsOf(Node root, cmark_node_type type);
// For nodes of an extension, which have no constant: "table", "table_header", "table_row".
bool isKind(Node node, std::string_view kind);
std::string plainText(Node root);
std::string toMarkdown(Node root);
std::string toHtml(Node root);

// Puts `replacement` where `node` is, gives it the children, and frees `node`.
void replaceNode(Node node, Node replacement);
// Leaves the children in the node's place.
void unwrapNode(Node node);

// A heading and what stands between it and the next one.
struct Part {
  // Null for the opening of a page that has no title of its own.
  Node heading = nullptr;
  int level = 1;
  std::string title;
  // The heading's own {#id}, or else as GitHub and Docusaurus make them. Empty for the opening.
  std::string anchor;
  // What can be quoted alone: paragraphs, code blocks, quotes, list items and table rows.
  std::vector<Node> passages;
};

// The first part is the opening. Takes each {#id} out of its heading.
std::vector<Part> outline(const Document& document);

}  // namespace mcpstack::docs
