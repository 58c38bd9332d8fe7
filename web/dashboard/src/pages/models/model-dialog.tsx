import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { useQuery } from '../../api/cache.ts';
import { commands, type ModelToTest } from '../../api/commands.ts';
import { type Model, type ModelProvider, queries } from '../../api/queries.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Loaded } from '../../ui/feedback.tsx';
import { CheckboxField, Form, FormValues, InputField, SelectField, TextAreaField } from '../../ui/form.tsx';
import { Icon } from '../../ui/icon.tsx';
import { toast } from '../../ui/toast.tsx';
import { readChanges, readName, readSettings } from './read-form.ts';
import { TestButton, TestOutcome, useModelTest } from './test.tsx';

interface ModelDialogProps {
  /** The dialog edits this stored model. Without it, the dialog connects a new one. */
  model?: Model;
  suggestsDefault?: boolean;
  onClose(): void;
}

export function ModelDialog(props: ModelDialogProps): VNode {
  return (
    <Dialog title={props.model ? `Edit ${props.model.name}` : 'Connect a model'} onClose={props.onClose}>
      <Loaded state={useQuery(queries.modelProviders())}>
        {({ items }) => <ModelForm {...props} providers={items} />}
      </Loaded>
    </Dialog>
  );
}

function ModelForm({
  model,
  providers,
  suggestsDefault,
  onClose,
}: ModelDialogProps & { providers: ModelProvider[] }): VNode {
  const [providerId, setProviderId] = useState(model?.name.split(':')[0] ?? providers[0]?.id);
  const provider = providers.find(({ id }) => id === providerId);
  const fields = useRef<HTMLDivElement>(null);
  const test = useModelTest();

  function draftOf(values: FormValues): ModelToTest {
    return model
      ? { model: model.name, ...readChanges(values) }
      : { model: readName(values), ...readSettings(values) };
  }

  function testDraft(): void {
    const form = fields.current?.closest('form');
    if (form?.reportValidity()) void test.run(() => draftOf(new FormValues(form)), form);
  }

  function edited({ target }: Event): void {
    if (target instanceof HTMLSelectElement) setProviderId(target.value);
    if (!(target instanceof HTMLInputElement && target.name === 'makeDefault')) test.forget();
  }

  async function save(values: FormValues): Promise<void> {
    if (model?.id) {
      await commands.updateModel(model.id, readChanges(values));
    } else {
      await commands.addModel({ ...draftOf(values), makeDefault: values.checked('makeDefault').length > 0 });
    }
    toast(model ? 'The changes are saved.' : 'The model is connected.');
    onClose();
  }

  const otherActions = (
    <>
      <Button onClick={onClose}>Cancel</Button>
      <TestButton test={test} onClick={testDraft} />
    </>
  );
  return (
    <Form submitLabel="Save model" otherActions={otherActions} onSubmit={save}>
      <div ref={fields} class="stack" onInput={edited}>
        {!model && <NameFields providers={providers} isAzure={providerId === 'azure'} />}
        <AccessFields provider={provider} model={model} />
        <PriceFields price={model?.price} />
        <MoreSettings model={model} />
        {!model && (
          <CheckboxField
            label="Make it the default"
            name="makeDefault"
            defaultChecked={suggestsDefault}
            hint="The operator and the public support widget then use it."
          />
        )}
      </div>
      <TestOutcome test={test} />
    </Form>
  );
}

function NameFields({ providers, isAzure }: { providers: ModelProvider[]; isAzure: boolean }): VNode {
  return (
    <div class="fields" data-wide>
      <SelectField label="Provider" name="provider" options={providers} />
      <InputField
        label="Model name"
        name="model"
        required
        hint={isAzure ? 'The name of your deployment.' : "As the provider's API spells it."}
      />
    </div>
  );
}

function addressHint(provider: ModelProvider | undefined): string {
  if (provider?.address) return 'Leave it empty, unless you go through a proxy.';
  if (provider?.id === 'azure') return "Your resource's endpoint, such as https://NAME.openai.azure.com.";
  return 'Such as http://127.0.0.1:11434/v1 for Ollama on the same machine as MCP Stack.';
}

function AccessFields({ provider, model }: { provider?: ModelProvider; model?: Model }): VNode {
  const keyHint = model?.hasKey
    ? 'Leave it empty to keep the stored key. A new address needs it pasted again.'
    : 'It is stored encrypted, and never shown again. A server of your own may need none.';
  return (
    <>
      <InputField label="API key" name="apiKey" type="password" autocomplete="new-password" hint={keyHint} />
      <InputField
        label="Address"
        name="address"
        type="url"
        required={!provider?.address}
        placeholder={provider?.address}
        defaultValue={model?.address}
        hint={addressHint(provider)}
      />
      {model?.hasKey && model.address && <CheckboxField label="This address needs no key" name="dropKey" />}
    </>
  );
}

interface NumberProps {
  label: string;
  name: string;
  value?: number;
  placeholder?: string;
  step?: 'any';
}

function NumberField({ value, ...field }: NumberProps): VNode {
  return <InputField {...field} type="number" min={0} defaultValue={String(value ?? '')} />;
}

function PriceFields({ price }: Pick<Model, 'price'>): VNode {
  return (
    <div class="field">
      <div class="fields">
        <NumberField label="Input price" name="price.input" step="any" value={price?.input} />
        <NumberField label="Output price" name="price.output" step="any" value={price?.output} />
        <NumberField
          label="Cache read price"
          name="price.cacheRead"
          step="any"
          placeholder="Optional"
          value={price?.cacheRead}
        />
      </div>
      <small>US dollars for a million tokens. Without a price, budgets count $1 for each million.</small>
    </div>
  );
}

function MoreSettings({ model }: { model?: Model }): VNode {
  return (
    <details class="more">
      <summary>
        <Icon name="right" />
        Context size and more
      </summary>
      <div class="stack">
        <div class="fields" data-wide>
          <NumberField
            label="Context tokens"
            name="contextTokens"
            placeholder="128000"
            value={model?.contextTokens}
          />
          <NumberField
            label="Output tokens for a step"
            name="maxOutputTokens"
            placeholder="Up to 32000"
            value={model?.maxOutputTokens}
          />
          <NumberField
            label="Seconds for a step"
            name="timeoutSeconds"
            placeholder="600"
            value={model?.timeoutSeconds}
          />
          <NumberField
            label="Cache write price"
            name="price.cacheWrite"
            step="any"
            placeholder="Optional"
            value={model?.price?.cacheWrite}
          />
        </div>
        <TextAreaField
          label="Request members"
          name="request"
          rows={2}
          isCode
          placeholder='{"temperature": 0}'
          defaultValue={model?.request ? JSON.stringify(model.request) : ''}
          hint="JSON to put in every request. It is not encrypted."
        />
      </div>
    </details>
  );
}
