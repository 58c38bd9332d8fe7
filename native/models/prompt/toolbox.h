#pragma once

#include "native/models/model.h"
#include "native/models/prompt/step_record.h"

namespace mcpstack::models {

// Decides how a model learns of a prompt's tools. A few are declared, the same in every request. The others
// are named in the instructions, and their definitions arrive inside later messages, which keeps the
// provider's cache valid.
class Toolbox {
 public:
  // `earlier` are the frontend tools that the thread has had. They stay declared on pages that lack them.
  Toolbox(const Prompt& prompt, std::vector<FrontendTool> earlier, std::size_t contextBytes);
  Toolbox(const Toolbox&) = delete;
  Toolbox& operator=(const Toolbox&) = delete;

  // Returns the declared tools and the meta tools, in a form that every provider accepts.
  [[nodiscard]] std::vector<Tool> declared() const;
  // Returns the list of loadable tools that is appended to the instructions.
  [[nodiscard]] std::string index() const;
  [[nodiscard]] const std::vector<const Tool*>& loadable() const { return loadable_; }
  [[nodiscard]] const std::vector<FrontendTool>& frontendTools() const { return frontendTools_; }
  [[nodiscard]] bool canShowResults() const;

  // Returns the tool that the model knows by this name, or null. The model need not have loaded it.
  [[nodiscard]] const Tool* toolCalled(std::string_view name) const;
  [[nodiscard]] bool isOnPage(const Tool& tool) const;
  // Returns the tool's definition as one line of JSON.
  [[nodiscard]] std::string definitionOf(const Tool& tool) const;

  // Answers a call of findTools. The result has only names, so that no thread stores a copy of a definition.
  [[nodiscard]] Result<std::string> find(JsonView arguments) const;
  // Returns the tools that a result of findTools loaded.
  [[nodiscard]] std::vector<const Tool*> foundBy(std::string_view result) const;

 private:
  void keepFrontendTools();
  void chooseDeclared();
  [[nodiscard]] bool isTerse(const Tool& tool) const;

  const Prompt& prompt_;
  std::size_t contextBytes_;
  std::vector<FrontendTool> frontendTools_;
  // These are the frontend tools of earlier pages that the current page lacks.
  std::vector<Tool> offPageTools_;
  std::vector<const Tool*> all_;
  std::vector<const Tool*> declared_;
  std::vector<const Tool*> loadable_;
};

}  // namespace mcpstack::models
