#pragma once

#include "native/models/model.h"
#include "native/models/prompt/step_record.h"

namespace mcpstack::models {

// How a model comes to know a prompt's tools. A few are declared, the same in every request. The others are
// named in the instructions, and their definitions arrive inside messages, which leaves all before them as it
// was.
class Toolbox {
 public:
  // `earlier` are the frontend tools that the thread has had. They stay declared on pages that lack them.
  Toolbox(const Prompt& prompt, std::vector<FrontendTool> earlier, std::size_t contextBytes);
  Toolbox(const Toolbox&) = delete;
  Toolbox& operator=(const Toolbox&) = delete;

  // As providers take them, with the lookups.
  [[nodiscard]] std::vector<Tool> declared() const;
  // What is added to the instructions.
  [[nodiscard]] std::string index() const;
  [[nodiscard]] const std::vector<const Tool*>& loadable() const { return loadable_; }
  [[nodiscard]] const std::vector<FrontendTool>& frontendTools() const { return frontendTools_; }
  [[nodiscard]] bool canShowResults() const;

  // The tool that the model knows by this name, or null. One that it calls without having loaded it still
  // runs.
  [[nodiscard]] const Tool* toolCalled(std::string_view name) const;
  [[nodiscard]] bool isOnPage(const Tool& tool) const;
  // One line of JSON.
  [[nodiscard]] std::string definitionOf(const Tool& tool) const;

  // The result of a call of findTools. It has only names, so that no thread stores a copy of a definition.
  [[nodiscard]] Result<std::string> find(JsonView arguments) const;
  // The tools that such a result loaded.
  [[nodiscard]] std::vector<const Tool*> foundBy(std::string_view result) const;

 private:
  void keepFrontendTools();
  void chooseDeclared();
  [[nodiscard]] bool isTerse(const Tool& tool) const;

  const Prompt& prompt_;
  std::size_t contextBytes_;
  std::vector<FrontendTool> frontendTools_;
  // Those of them that this page lacks.
  std::vector<Tool> elsewhere_;
  std::vector<const Tool*> all_;
  std::vector<const Tool*> declared_;
  std::vector<const Tool*> loadable_;
};

}  // namespace mcpstack::models
