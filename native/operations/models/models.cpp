#include <format>

#include "native/models/connection_test.h"
#include "native/models/vendors.h"
#include "native/operations/common/arguments.h"
#include "native/operations/common/checks.h"
#include "native/operations/common/permissions.h"
#include "native/operations/common/plans.h"
#include "native/operations/common/url_queries.h"
#include "native/operations/framework/declare.h"
#include "native/operations/models/model_changes.h"
#include "native/operations/views/done.h"
#include "native/operations/views/page.h"

namespace mcpstack::operations {
namespace {

constexpr ArgumentSpec modelIdSpec{.description = "The stored model's id, which starts with mdl_."};

Result<store::Model> loadModel(const Context& context, const std::string& id) {
  if (auto model = store::findModel(context.sql(), id)) return *std::move(model);
  return fail(Code::not_found, std::format("No stored model has the id {}.", quote(id)));
}

// Returns a model that has this name and no settings yet.
Result<store::Model> blankModel(std::string_view name) {
  if (trim(name) == models::plannerName) return invalid("The planner is built in, and needs no connection.");
  return store::Model{.name = TRY(cleanName(name))};
}

std::unexpected<Error> setByFlagsError(std::string_view name) {
  return fail(Code::conflict, std::format("{} comes from the server's flags, so change it there.", name));
}

views::DefaultModel describeDefault(const Context& context) {
  const models::Catalog& catalog = context.services.catalog;
  return {.model = catalog.defaultModel(context.sql()),
          .chosen = catalog.chosenDefault(context.sql()),
          .isSetByFlag = catalog.flags().defaultModel.has_value()};
}

views::Model describeFlagModel(const Context& context, const models::ModelSettings& settings) {
  views::Model view{fromJson<views::ModelOptions>(toJson(settings))};
  view.name = settings.name();
  view.source = views::ModelSource::flags;
  view.isDefault = view.name == context.services.catalog.defaultModel(context.sql());
  view.address = withoutQuery(settings.baseUrl.text());
  view.hasKey = !settings.apiKey.empty();
  return view;
}

views::Model describeStoredModel(const Context& context, const store::Model& model) {
  const models::Catalog& catalog = context.services.catalog;
  views::Model view{fromJson<views::ModelOptions>(model.settings)};
  view.id = model.id;
  view.name = model.name;
  view.address = model.address;
  view.hasKey = model.sealedKey.has_value();
  if (catalog.fromFlags(model.name)) {
    view.problem = "The server's flags give a model of this name, which is used instead.";
    return view;
  }
  view.isDefault = model.name == catalog.defaultModel(context.sql());
  if (const auto settings = catalog.settingsOf(model); !settings) view.problem = settings.error().message;
  return view;
}

// Administering the installation gives no view into an organization, so the agents of others are only
// counted.
std::vector<std::string> agentNamesOf(const Context& context, const std::optional<std::string>& model) {
  std::vector<std::string> names;
  std::int64_t hidden = 0;
  for (store::AgentOfModel& agent : store::listAgentsOfModel(context.sql(), model)) {
    if (context.caller.principal.roleIn(agent.organizationId)) {
      names.push_back(std::move(agent.name));
    } else {
      ++hidden;
    }
  }
  if (hidden > 0) names.push_back(counted(hidden, "agent") + " in other organizations");
  return names;
}

void planDefault(const Context& context, Plan& plan, const std::string& name) {
  const views::DefaultModel current = describeDefault(context);
  if (name == current.chosen) return;
  addChange(plan, "Default model", current.chosen, name);
  if (current.isSetByFlag) {
    plan.notes.push_back(std::format(
        "The server was started with --model, so {} stays the default until that flag is removed.",
        current.model));
    return;
  }
  std::vector<std::string> agents = agentNamesOf(context, std::nullopt);
  agents.insert(agents.begin(), {"the operator", "the support widget"});
  plan.notes.push_back(std::format("These use the default, and switch to {}: {}.", name, listNames(agents)));
}

struct ListModels {
  static constexpr Spec spec{.name = "listModels",
                             .command = "models list",
                             .route = "GET /models",
                             .summary = "Lists the language models, without their keys, and the default.",
                             .permission = managesInstallation,
                             .audience = Audience::people};
  ARGUMENT_LIST();

  Result<views::ModelList> run(const Context& context) const {
    views::ModelList list{.defaultModel = describeDefault(context)};
    for (const store::Model& model : store::listModels(context.sql())) {
      list.items.push_back(describeStoredModel(context, model));
    }
    for (const models::ModelSettings& settings : context.services.catalog.flags().models) {
      list.items.push_back(describeFlagModel(context, settings));
    }
    return list;
  }
};

struct ListModelProviders {
  static constexpr Spec spec{.name = "listModelProviders",
                             .command = "models providers",
                             .route = "GET /model-providers",
                             .summary = "Lists the providers whose models can be connected.",
                             .permission = managesInstallation,
                             .audience = Audience::people};
  ARGUMENT_LIST();

  Result<views::Page<views::ModelProvider>> run(const Context& /*context*/) const {
    views::Page<views::ModelProvider> page;
    for (const models::Vendor& vendor : models::vendors()) {
      page.items.push_back({std::string(vendor.id), std::string(vendor.label), defaultAddressOf(vendor)});
    }
    return page;
  }
};

struct TestModel : ModelChanges {
  static constexpr Spec spec{
      .name = "testModel",
      .command = "models test",
      .route = "POST /model-tests",
      .summary = "Has a model call a tool, and names what is wrong. Settings given here are not saved.",
      .permission = managesInstallation,
      .audience = Audience::people};
  ARGUMENT(std::string, model, common::model);
  ARGUMENT_LIST(model, address, apiKey, price, contextTokens, maxOutputTokens, timeoutSeconds, request,
                clear);

  Result<models::ModelSettings> settingsToTest(const Context& context) const {
    const models::Catalog& catalog = context.services.catalog;
    const store::Model blank = TRY(blankModel(model));
    if (const models::ModelSettings* settings = catalog.fromFlags(blank.name)) {
      if (!isEmpty()) return setByFlagsError(blank.name);
      return *settings;
    }
    const store::Model current = store::findModelNamed(context.sql(), blank.name).value_or(blank);
    return catalog.settingsOf(TRY(applyTo(catalog, current)));
  }

  Result<models::ConnectionReport> run(const Context& context) const {
    return models::testConnection(TRY(settingsToTest(context)), context.caller.limits.stop);
  }
};

struct AddModel : ModelChanges {
  static constexpr Spec spec{.name = "addModel",
                             .command = "models add",
                             .route = "POST /models",
                             .summary = "Connects a language model, which every organization can then use.",
                             .permission = managesInstallation,
                             .audience = Audience::people};
  ARGUMENT(std::string, model, common::model);
  ARGUMENT(std::optional<bool>, makeDefault, {.description = "Whether it becomes the default model."});
  ARGUMENT_LIST(model, address, apiKey, price, contextTokens, maxOutputTokens, timeoutSeconds, request,
                makeDefault);

  Result<store::Model> draft(const Context& context) const {
    const store::Model blank = TRY(blankModel(model));
    if (context.services.catalog.fromFlags(blank.name)) return setByFlagsError(blank.name);
    if (store::findModelNamed(context.sql(), blank.name)) {
      return fail(Code::conflict, std::format("{} is connected already. Edit it instead.", blank.name));
    }
    return applyTo(context.services.catalog, blank);
  }

  Result<Plan> plan(const Context& context) const {
    const store::Model added = TRY(draft(context));
    Plan plan = planModelChange("Connect the model " + added.name, {}, added);
    if (makeDefault.value_or(false)) planDefault(context, plan, added.name);
    return plan;
  }

  Result<views::Model> commit(const Context& context, Transaction& transaction) const {
    store::Model added = TRY(draft(context));
    added.id = newId("mdl");
    // An earlier choice of this name may have lapsed with its model, and must not come back by itself.
    const std::string chosen = context.services.catalog.chosenDefault(transaction);
    store::saveDefaultModel(transaction, makeDefault.value_or(false) ? added.name : chosen);
    store::saveModel(transaction, added);
    return describeStoredModel(context, added);
  }
};

struct UpdateModel : ModelChanges {
  static constexpr Spec spec{.name = "updateModel",
                             .command = "models update",
                             .route = "PATCH /models/{modelId}",
                             .summary = "Changes a stored model. A new address needs the key again.",
                             .permission = managesInstallation,
                             .audience = Audience::people};
  ARGUMENT(std::string, modelId, modelIdSpec);
  ARGUMENT_LIST(modelId, address, apiKey, price, contextTokens, maxOutputTokens, timeoutSeconds, request,
                clear);

  Result<Plan> plan(const Context& context) const {
    const store::Model before = TRY(loadModel(context, modelId));
    if (isEmpty()) return invalid("Give at least one thing to change.");
    const store::Model after = TRY(applyTo(context.services.catalog, before));
    return planModelChange("Update the model " + before.name, before, after);
  }

  Result<views::Model> commit(const Context& context, Transaction& transaction) const {
    const store::Model before = TRY(loadModel(context, modelId));
    store::Model after = TRY(applyTo(context.services.catalog, before));
    store::saveModel(transaction, after);
    return describeStoredModel(context, after);
  }
};

struct RemoveModel {
  static constexpr Spec spec{.name = "removeModel",
                             .command = "models remove",
                             .route = "DELETE /models/{modelId}",
                             .summary = "Removes a stored model with its key.",
                             .permission = managesInstallation,
                             .audience = Audience::people};
  ARGUMENT(std::string, modelId, modelIdSpec);
  ARGUMENT_LIST(modelId);

  Result<Plan> plan(const Context& context) const {
    const models::Catalog& catalog = context.services.catalog;
    const store::Model model = TRY(loadModel(context, modelId));
    Plan plan{"Remove the model " + model.name, {{"Model", model.name}}};
    if (catalog.fromFlags(model.name)) return plan;

    // These agents are not moved to the default, which would send their users' words to a provider nobody
    // chose.
    if (const std::vector<std::string> agents = agentNamesOf(context, model.name); !agents.empty()) {
      plan.notes.push_back(
          std::format("These have chosen it, and cannot answer until they are given another model: {}.",
                      listNames(agents)));
    }
    if (catalog.chosenDefault(context.sql()) == model.name) {
      planDefault(context, plan, std::string(models::plannerName));
    }
    return plan;
  }

  Result<views::Done> commit(const Context& /*context*/, Transaction& transaction) const {
    store::deleteModel(transaction, modelId);
    return views::Done{modelId};
  }
};

struct SetDefaultModel {
  static constexpr Spec spec{
      .name = "setDefaultModel",
      .command = "models set-default",
      .route = "PUT /default-model",
      .summary = "Chooses the model of the operator, the support widget and agents that name none.",
      .permission = managesInstallation,
      .audience = Audience::people};
  ARGUMENT(std::string, model, common::model);
  ARGUMENT_LIST(model);

  Result<Plan> plan(const Context& context) const {
    TRY(requireOfferedModel(context, model));
    Plan plan{std::format("Make {} the default model", model)};
    planDefault(context, plan, model);
    return plan;
  }

  Result<views::DefaultModel> commit(const Context& context, Transaction& transaction) const {
    store::saveDefaultModel(transaction, model);
    return describeDefault(context);
  }
};

}  // namespace

void declareModelOperations(std::vector<Operation>& operations) {
  declareAll<ListModels, ListModelProviders, TestModel, AddModel, UpdateModel, RemoveModel, SetDefaultModel>(
      operations);
}

}  // namespace mcpstack::operations
