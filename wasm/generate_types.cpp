// Prints the TypeScript types of every record that passes between the WASM modules and JavaScript. The
// arguments are the headers to take comments from. The build runs it under Node, and no page loads it.
#include <iostream>
#include <span>

#include "shared/dashboard/client_config.h"
#include "shared/dashboard/embed_code.h"
#include "shared/dashboard/routes.h"
#include "shared/session/commands.h"
#include "wasm/typescript_writer.h"

namespace mcpstack {
namespace {

constexpr std::string_view preamble = R"(// The build generates this file from the C++ records of MCP Stack.

export type JsonValue = string | number | boolean | null | JsonValue[] | JsonObject;
export type JsonObject = { [key: string]: JsonValue | undefined };
)";

// Declares which cards a step can have, and the session::ShowCard for each of them.
void declareCards(TypeScriptWriter& writer) {
  std::string members;
  std::string patches;
  dashboard::StaticCards::forEach([&]<class Spec> {
    const std::string card(Spec::card);
    members += "  " + card + "?: " + writer.typeOf<Spec>() + ";\n";
    patches += "\n  | { type: '" + card + "'; id: string; spec: " + writer.typeOf<Spec>() + " }";
  });
  writer.declare("export interface StaticCards {\n" + members + "}");
  writer.declare("export type CardPatch =" + patches + ";");
}

void declareSessionProtocol(TypeScriptWriter& writer) {
  writer.declareTaggedUnion<session::UserActions>("UserAction");
  writer.declareTaggedUnion<session::HostReports>("HostReport");
  writer.declareTaggedUnion<session::Effects>("Effect");
  writer.declareTaggedUnion<session::EntryPatches>("EntryPatch");
  writer.declareTaggedUnion<session::ChatPatches>("ChatPatch");
  declareCards(writer);
  writer.declare("export type Patch = EntryPatch | CardPatch | ChatPatch;");
}

void declareDashboard(TypeScriptWriter& writer) {
  writer.declare("export type PageKind = " + writer.typeOf<dashboard::PageKind>() + ";");
  writer.typeOf<dashboard::Route>();
  writer.typeOf<dashboard::PageContext>();
  writer.typeOf<dashboard::ClientSetup>();
  writer.typeOf<dashboard::ClientConfig>();
  writer.typeOf<dashboard::Embedding>();
}

}  // namespace
}  // namespace mcpstack

// NOLINTNEXTLINE(bugprone-exception-escape): the program is built without exceptions.
int main(int count, char** arguments) {
  mcpstack::SourceComments comments;
  for (const char* header : std::span(arguments, count).subspan(1)) {
    if (comments.read(header)) continue;
    std::cerr << "Cannot read " << header << '\n';
    return 1;
  }
  mcpstack::TypeScriptWriter writer(comments);
  mcpstack::declareSessionProtocol(writer);
  mcpstack::declareDashboard(writer);
  std::cout << mcpstack::preamble << writer.text();
}
