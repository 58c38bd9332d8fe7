#include "native/cli/eval/page.h"

#include "native/store/tables/agents.h"
#include "shared/core/codec.h"
#include "shared/dashboard/renderers.h"
#include "shared/session/table.h"

namespace mcpstack::cli::eval {
namespace {

// What the SDK reports for a tool that returns nothing.
constexpr std::string_view plainSuccess = R"({"ok":true})";

Json contextFor(const Case& script, JsonView usual) {
  Json context = script.appContext.isObject() ? JsonView(script.appContext) : usual;
  if (script.route || !context.isObject()) context.set("route", script.route.value_or("/"));
  return context;
}

class BuiltInPage final : public Page {
 public:
  BuiltInPage(const Case& script, std::vector<std::string_view> toolNames)
      : toolNames_(std::move(toolNames)), context_(contextFor(script, {})) {}

  [[nodiscard]] Json tools() const override {
    Json tools = Json::array();
    for (const std::string_view name : toolNames_) {
      // The server has its own description and schema of each built-in tool, so only the name matters.
      tools.push(session::declareTool({name, "", typeSchema("object")}));
    }
    return tools;
  }

  [[nodiscard]] Json appContext() const override { return context_; }

  Result<std::string> answer(const ToolCall& call) override {
    if (call.name == "navigateDashboard") context_.set("route", Json::literal(call.arguments)["route"]);
    return call.name.starts_with("get") ? context_.dump() : std::string(plainSuccess);
  }

 private:
  std::vector<std::string_view> toolNames_;
  Json context_;
};

// The SDK's own session code declares the tools and checks the calls, so the model sees what it would there.
class AppPage final : public Page {
 public:
  AppPage(const Case& script, JsonView file) : script_(script), file_(file) {
    host_.configure(Json::object({{"appContext", contextFor(script, file["appContext"])},
                                  {"tools", file["frontendTools"]},
                                  {"pageSources", file["pageSources"]},
                                  {"renderers", file["renderers"].boolean(file.isObject())}}));
  }

  [[nodiscard]] Json tools() const override { return host_.toolDeclarations(); }
  [[nodiscard]] Json appContext() const override { return host_.appContext(); }
  [[nodiscard]] bool isAppTool(std::string_view tool) const override { return host_.ownTool(tool).exists(); }

  [[nodiscard]] bool asksBefore(std::string_view tool) const override {
    return host_.ownTool(tool)["destructive"].boolean();
  }

  Result<std::string> answer(const ToolCall& call) override {
    const Json arguments = Json::literal(call.arguments);
    TRY(host_.checkCall(call.name, arguments));
    if (isAppTool(call.name)) return cannedOutcome(call.name);
    if (call.name == dashboard::listRenderer) return showTable(call.id, arguments);
    return R"({"shown":true})";
  }

 private:
  [[nodiscard]] Result<std::string> cannedOutcome(std::string_view tool) const {
    if (script_.errors[tool].exists()) return fail(Code::internal, script_.errors[tool].copyString());
    if (script_.results[tool].exists()) return script_.results[tool].asText();
    const JsonView usual = host_.ownTool(tool)["result"];
    return usual.exists() ? usual.asText() : std::string(plainSuccess);
  }

  Result<std::string> showTable(std::string_view id, JsonView arguments) {
    session::Table table = TRY(session::Table::show(id, arguments, host_, unread_));
    if (table.awaitsFirstPage()) {
      table.loadMore(host_, unread_);
      const JsonView source = file_["pageSources"][arguments["page"]["source"].string()];
      TRY(table.takePage(200, source["result"].dump(), unread_));
    }
    return table.summary().dump();
  }

  const Case& script_;
  JsonView file_;
  // This collects the commands that a browser would carry out. Nothing reads them.
  session::Commands unread_;
  session::HostPage host_{unread_, nullptr};
};

}  // namespace

std::unique_ptr<Page> openPage(const Case& script, std::string_view agentId, JsonView pageFile) {
  if (agentId == store::supportAgentId) {
    return std::make_unique<BuiltInPage>(script, std::vector{session::supportContextTool});
  }
  if (agentId != store::operatorAgentId) return std::make_unique<AppPage>(script, pageFile);

  std::vector<std::string_view> names;
  std::ranges::transform(dashboard::clientTools(), std::back_inserter(names), &dashboard::ClientTool::name);
  return std::make_unique<BuiltInPage>(script, std::move(names));
}

}  // namespace mcpstack::cli::eval
