import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { type Identity, queries } from '../../api/queries.ts';
import { operatorId } from '../../parts/built-in.ts';
import { ChatFrame } from '../../parts/chat.tsx';
import { EmbedCard } from '../../parts/embed-card.tsx';
import { setFilters } from '../../router.ts';
import { Store, useStore } from '../../store.ts';
import { Picker } from '../../ui/controls.tsx';
import { Loaded } from '../../ui/feedback.tsx';
import { InputField, SelectField, TextAreaField } from '../../ui/form.tsx';
import { Card, PageHeader } from '../../ui/layout.tsx';
import type { PageProps } from '../props.ts';
import { type Design, defaultAccent, labelNames, lookOf, themeOf } from './design.ts';

/** The design is kept outside the page, so that a visit to the agent's settings does not lose it. */
const currentDesign = new Store<Design>({});

const modes = [
  { id: '', name: 'Floating, in a corner' },
  { id: 'inline', name: 'Inline, in the page' },
];
const schemes = [
  { id: '', name: 'As the page' },
  { id: 'light', name: 'Light' },
  { id: 'dark', name: 'Dark' },
];
const corners = [
  { id: '', name: 'Rounded' },
  { id: '0px', name: 'Square' },
  { id: '14px', name: 'Soft' },
];

export function WidgetBuilderPage({ page, me }: PageProps): VNode {
  const resources = useQuery(queries.resources());
  const agents = resources.data?.items.filter(({ type, id }) => type === 'agent' && id !== operatorId) ?? [];
  const chosen = agents.find(({ id }) => id === page.agentId) ?? agents[0];
  return (
    <>
      <PageHeader
        title={page.title}
        description="Style an agent's chat. The design goes into the code that you copy."
        actions={
          chosen && (
            <Picker
              label="Agent"
              options={agents}
              value={chosen.id}
              onChange={(agentId) => setFilters({ agentId })}
            />
          )
        }
      />
      <Loaded state={resources}>{() => chosen && <Builder agentId={chosen.id} me={me} />}</Loaded>
    </>
  );
}

function Builder({ agentId, me }: { agentId: string; me: Identity }): VNode {
  const design = useStore(currentDesign);
  const look = lookOf(design);
  const { heading, welcomeMessage, placeholder } = look.attributes;
  const options = {
    agentId,
    // Its own key, so that the playground's last chat does not hide the welcome text.
    appSessionKey: `${me.id} preview`,
    heading,
    welcomeMessage,
    placeholder,
    suggestions: look.suggestions,
    labels: look.labels,
  };
  return (
    <>
      <div class="builder">
        <DesignForm design={design} />
        <ChatFrame label="Preview" options={options} theme={themeOf(design)} />
      </div>
      <Loaded state={useQuery(queries.agent(agentId))}>
        {(agent) => <EmbedCard agent={agent} look={look} />}
      </Loaded>
    </>
  );
}

function readDesign(form: HTMLFormElement): void {
  currentDesign.value = Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));
}

function DesignForm({ design }: { design: Design }): VNode {
  const field = (label: string, name: string) => ({ label, name, defaultValue: design[name] });
  return (
    <form
      class="stack"
      onInput={(event) => readDesign(event.currentTarget)}
      onSubmit={(event) => event.preventDefault()}
    >
      <Card title="Look">
        <SelectField {...field('Placement', 'mode')} options={modes} />
        <div class="fields">
          <SelectField {...field('Color scheme', 'scheme')} options={schemes} />
          <SelectField {...field('Corners', 'radius')} options={corners} />
        </div>
        <InputField
          label="Accent color"
          name="accent"
          type="color"
          defaultValue={design.accent ?? defaultAccent}
        />
      </Card>
      <Card title="Words">
        <InputField {...field('Title', 'heading')} placeholder="The agent's name" />
        <TextAreaField {...field('Welcome text', 'welcomeMessage')} rows={2} />
        <InputField {...field('Placeholder', 'placeholder')} />
        <TextAreaField {...field('Suggestions', 'suggestions')} rows={3} hint="One on each line." />
      </Card>
      <Card title="Button labels">
        <div class="fields">
          {labelNames.map((name) => (
            <InputField key={name} {...field(`“${name}”`, name)} />
          ))}
        </div>
      </Card>
    </form>
  );
}
