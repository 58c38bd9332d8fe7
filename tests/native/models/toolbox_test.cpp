#include "native/models/prompt/page_tools.h"
#include "native/models/prompt/tool_search.h"
#include "native/operations/framework/registry.h"
#include "shared/dashboard/routes.h"
#include "tests/native/models/mock_provider.h"

namespace mcpstack::models {
namespace {

class ManyTools : public MockProvider {
 protected:
  void addTools(int count) {
    for (int number = 0; number < count; ++number) {
      tools.push_back(
          {std::format("getWarehouseShelfLabel{}", number), "Gives the label of one shelf.", "{}"});
    }
    tools.push_back({"createRefund", "Pays a customer back.", R"({"required":["cents"]})"});
    tools.push_back({"listInvoices", "Lists the invoices of a customer.", "{}"});
    tools.push_back({"op17", "Cancels an order. It cannot be undone.", "{}"});
  }

  std::vector<std::string> declared() {
    const Json request = nextRequest();
    std::vector<std::string> names;
    for (const JsonView tool : request["tools"].items()) {
      names.push_back(tool["function"]["name"].copyString());
    }
    return names;
  }

  std::string instructions() { return nextRequest().pointer("/messages/0/content").copyString(); }
  static std::string definition(const std::string& name) {
    return R"({"name":")" + name + R"(","description")";
  }
};

TEST_F(ManyTools, AreAllNamedWithAsMuchAsThereIsRoomFor) {
  addTools(40);
  EXPECT_THAT(declared(), ElementsAre("readResult", "findTools", "callTool"));
  EXPECT_THAT(instructions(), HasSubstr("\nlistInvoices: Lists the invoices of a customer.\n"));

  tools.clear();
  addTools(1200);
  const std::string all = instructions();
  EXPECT_THAT(all, AllOf(HasSubstr("Label1199\n"), HasSubstr("\nlistInvoices\nop17: Cancels an order")));
  EXPECT_LT(server.requests().back().body.size(), 48'000);
}

TEST_F(ManyTools, AreSearchedForWhereTheyAreTooManyToName) {
  addTools(5000);
  EXPECT_THAT(instructions(), AllOf(HasSubstr("5003 tools"), HasSubstr(" warehouse")));
  EXPECT_LT(server.requests().back().body.size(), 16'000);
  appendStep(ask({calling("findTools", R"({"query":"refunds"})")}));
  EXPECT_THAT(lastMessage(), HasSubstr(definition("createRefund")));
}

TEST_F(ManyTools, AreLoadedByNameAndCalledThroughOneTool) {
  addTools(300);
  appendStep(ask({calling("findTools", R"({"names":["op17","create_refund"]})")}));
  EXPECT_THAT(lastMessage(), AllOf(HasSubstr(definition("op17")), HasSubstr(definition("createRefund"))));
  EXPECT_LT(messages.back().content.size(), 100);

  for (const std::string_view written :
       {R"({"name":"createRefund","arguments":{"cents":5}})",
        R"({"name":"createRefund","arguments":"{\"cents\":5}"})", R"({"name":"createRefund","cents":5})"}) {
    const Step step = ask({calling("callTool", written)});
    EXPECT_EQ(step.reply->calls[0].name + step.reply->calls[0].arguments, R"(createRefund{"cents":5})");
    appendStep(step);
    const Json chat = nextRequest()["messages"];
    EXPECT_EQ(chat.at(chat.size() - 2).pointer("/tool_calls/0/function"),
              Json::object({{"name", "callTool"}, {"arguments", written}}));
  }
}

TEST_F(ManyTools, AreNeverRunOnAMalformedCall) {
  addTools(300);
  const std::tuple<std::string_view, std::string_view, std::string> mistakes[] = {
      {"findTools", R"({"query":"zebra"})", "No tool fits"},
      {"callTool", R"({"name":"zebra","arguments":{}})", "No tool is named"},
      {"callTool", R"({"name":"op17","arguments":"{oops"})", "as an object"},
      {"callTool", R"({"name":"op17","arguments":{},"orderId":7})", "as an object"}};
  for (const auto& [tool, arguments, expected] : mistakes) {
    EXPECT_THAT(ask({calling(tool, arguments)}).reply->results.at(0).error().message, HasSubstr(expected));
  }
}

TEST_F(ManyTools, ComeWithTheRefusalOfGuessedArguments) {
  addTools(300);
  appendStep(ask({calling("createRefund", "{}")}), "invalid_argument: cents is missing.");
  messages.back().failed = true;
  EXPECT_THAT(lastMessage(), HasSubstr(definition("createRefund")));
}

TEST_F(ManyTools, DoNotPushEachOtherOutHoweverLarge) {
  for (const std::string name : {"a", "b", "c", "d", "e"}) {
    tools.push_back({name, std::string(33'000, 'x'), "{}"});
  }
  tools.push_back({"small", "", "{}"});
  EXPECT_THAT(declared(), ElementsAre("small", "readResult", "findTools", "callTool"));
  for (const Tool& tool : tools) {
    appendStep(ask({calling("findTools", R"({"query":")" + tool.name + "\"}")}));
  }
  const Json chat = nextRequest()["messages"];
  for (std::size_t index = 0; index < tools.size(); ++index) {
    EXPECT_THAT(chat.at(3 + (2 * index))["content"].copyString(), HasSubstr(definition(tools[index].name)));
  }
}

TEST_F(ManyTools, OfAnEarlierPageStayDeclaredButCannotRun) {
  const auto visit = [&](const std::string& tool) {
    tools = {{.name = tool, .inputSchema = "{}", .inBrowser = true}};
    messages.push_back({.content = "Here", .context = R"({"frontendTools":[")" + tool + "\"]}"});
    appendStep(ask({saying("Yes")}));
    return sent()["tools"].dump();
  };
  visit("openCart");
  const std::string both = visit("pickSeat");
  EXPECT_EQ(visit("openCart"), both);
  EXPECT_THAT(sent().pointer("/messages/6/content").copyString(),
              HasSubstr(R"({"toolsNotOnThisPage":["pickSeat"]})"));
  EXPECT_EQ(ask({calling("pickSeat", "{}")}).reply->results.at(0).error().code, Code::not_found);
}

TEST_F(ManyTools, OfAPageAreNotDeclaredWithArgumentNamesThatAProviderRefuses) {
  tools = {{.name = "filter", .inputSchema = R"({"properties":{"page[size]":{}}})", .inBrowser = true}};
  EXPECT_THAT(declared(), ElementsAre("readResult", "findTools", "callTool"));
  const Step step = ask({calling("callTool", R"({"name":"filter","arguments":{"page[size]":5}})")});
  EXPECT_EQ(step.reply->calls[0].arguments, R"({"page[size]":5})");
}

TEST(PageTools, AreAllOperations) {
  std::size_t count = 0;
  for (const dashboard::Route& route : dashboard::routeTable()) {
    for (const std::string& name :
         toolsOfPage(Json::object({{"pageKind", nameOf(route.kind)}, {"tab", route.tab}}))) {
      EXPECT_NE(operations::findOperation(name), nullptr) << name;
      ++count;
    }
  }
  EXPECT_GT(count, dashboard::routeTable().size());
}

TEST(SearchOfTools, PutsAWholeNameFirst) {
  const std::vector<Tool> all{{"getServerLogs", "Gives a server's logs."}, {"getServer"}, {"listPets"}};
  const std::vector<const Tool*> tools{all.data(), &all[1], &all[2]};
  EXPECT_THAT(searchTools(tools, "getServer", 5), ElementsAre(&all[1], all.data()));
  EXPECT_THAT(searchTools(tools, "getServerLogs", 1), ElementsAre(all.data()));
}

}  // namespace
}  // namespace mcpstack::models
