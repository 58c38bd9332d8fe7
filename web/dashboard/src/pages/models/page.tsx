import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { changes } from '../../api/changes.ts';
import { commands } from '../../api/commands.ts';
import { type Model, type Models, queries } from '../../api/queries.ts';
import { PlanButton } from '../../parts/plan.tsx';
import { DialogButton } from '../../ui/dialog.tsx';
import { Badge, Empty, Loaded, NoPermission, Notice } from '../../ui/feedback.tsx';
import { Form, type FormValues, SelectField } from '../../ui/form.tsx';
import { Card, PageHeader } from '../../ui/layout.tsx';
import { toast } from '../../ui/toast.tsx';
import type { PageProps } from '../props.ts';
import { ModelDialog } from './model-dialog.tsx';
import { TestButton, TestOutcome, useModelTest } from './test.tsx';

export function ModelsPage({ page, me }: PageProps): VNode {
  if (me.managesInstallation) return <ManagedModels title={page.title} />;
  return (
    <>
      <PageHeader title={page.title} />
      <NoPermission>
        Models are connected by the installation's administrator. An <a href="/agents">agent's</a> Config tab shows
        those that you can choose.
      </NoPermission>
    </>
  );
}

function ManagedModels({ title }: { title: string }): VNode {
  const state = useQuery(queries.models());
  const current = state.data?.defaultModel;
  const offerDefault = current?.model === 'planner' && !current.isSetByFlag;
  const connect = (
    <DialogButton
      variant="primary"
      icon="plus"
      dialog={(close) => <ModelDialog suggestsDefault={offerDefault} onClose={close} />}
    >
      Connect a model
    </DialogButton>
  );
  return (
    <>
      <PageHeader title={title} description="Every organization's agents can use these." actions={connect} />
      <Loaded state={state}>
        {(models) => (
          <>
            <ModelList models={models.items} />
            {models.items.length > 0 && <DefaultCard models={models} />}
          </>
        )}
      </Loaded>
    </>
  );
}

function ModelList({ models }: { models: Model[] }): VNode {
  return (
    <div class="card">
      {models.length === 0 ? (
        <Empty title="No language model yet">
          The built-in planner answers by rules until you connect one. You need a provider's API key, or the
          address of a server of your own.
        </Empty>
      ) : (
        <ul class="list models" aria-label="Models">
          {models.map((model) => (
            <ModelRow key={model.id ?? model.name} model={model} />
          ))}
        </ul>
      )}
    </div>
  );
}

function summaryOf({ price, address, hasKey }: Model): string {
  const cost = price ? `$${price.input} in and $${price.output} out for a million tokens` : 'No price';
  return [cost, address, hasKey ? undefined : 'No key'].filter(Boolean).join(' · ');
}

function ModelRow({ model }: { model: Model }): VNode {
  const { id, name, isDefault, problem } = model;
  const test = useModelTest();

  function editDialog(close: () => void): VNode {
    const closeAndForget = (): void => {
      test.forget();
      close();
    };
    return <ModelDialog model={model} onClose={closeAndForget} />;
  }

  return (
    <li>
      <div>
        <div class="row">
          <strong>{name}</strong>
          {isDefault && <Badge tone="ok">Default</Badge>}
          {!id && <Badge>Set by flags</Badge>}
        </div>
        <small>{summaryOf(model)}</small>
      </div>
      <div class="row">
        {!problem && <TestButton test={test} label={`Test ${name}`} onClick={() => test.run({ model: name })} />}
        {id && (
          <>
            <DialogButton label={`Edit ${name}`} dialog={editDialog}>
              Edit
            </DialogButton>
            <PlanButton
              label={`Remove ${name}`}
              change={changes.removeModel(id)}
              question={`Remove ${name}?`}
              remark="Its settings and its stored key are deleted."
              confirmLabel="Remove model"
            >
              Remove
            </PlanButton>
          </>
        )}
      </div>
      {problem && <Notice tone="warning">{problem}</Notice>}
      <TestOutcome test={test} />
    </li>
  );
}

function DefaultCard({ models: { items, defaultModel } }: { models: Models }): VNode {
  const { model, chosen, isSetByFlag } = defaultModel;
  const options = [
    { id: 'planner', name: 'Built-in planner' },
    ...[...new Set(items.map(({ name }) => name))].map((name) => ({ id: name, name })),
  ];

  async function save(values: FormValues): Promise<void> {
    await commands.setDefaultModel(values.text('model'));
    toast('The default is saved.');
  }

  return (
    <Card
      title="Default model"
      description="For the operator, the public support widget, and every agent that has no model of its own."
    >
      {isSetByFlag && (
        <Notice tone="neutral">
          The server was started with <code>--model {model}</code>, which wins. Your choice here applies once that
          flag is removed.
        </Notice>
      )}
      <Form submitLabel="Save default" onSubmit={save}>
        <SelectField key={chosen} label="Default" name="model" options={options} defaultValue={chosen} />
      </Form>
    </Card>
  );
}
