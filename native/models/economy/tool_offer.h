#pragma once

#include "native/models/economy/results.h"

namespace mcpstack::models {

inline constexpr std::string_view findToolsName = "findTools";

// Which of a prompt's tools the model is told of. One that it calls without being told still runs.
class ToolOffer {
 public:
  // The tools that the thread has brought in are kept within `maxBytes`, newest first.
  ToolOffer(const Prompt& prompt, const Results& results, std::size_t maxBytes);

  // As providers take them. Those that change least come first, for the provider's cache.
  [[nodiscard]] std::vector<Tool> tools() const;
  // How many of them are the same on every page.
  [[nodiscard]] std::size_t standingCount() const { return standing_.size(); }
  // The prompt's tool that the model knows by this name, or null.
  [[nodiscard]] const Tool* toolCalled(std::string_view name) const;
  // The result of a call of findTools.
  [[nodiscard]] Result<std::string> find(JsonView arguments) const;

 private:
  void chooseStandingTools(std::size_t maxBytes);
  void chooseThreadTools(const Results& results, std::size_t maxBytes);
  [[nodiscard]] Tool finder() const;

  const Prompt& prompt_;
  std::vector<const Tool*> standing_;
  std::vector<const Tool*> ofPage_;
  std::vector<const Tool*> others_;
  // Those of the others that were found, used or asked about.
  std::vector<const Tool*> added_;
  bool offersReader_ = false;
};

}  // namespace mcpstack::models
