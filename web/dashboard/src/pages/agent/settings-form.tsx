import type { ComponentChildren, VNode } from 'preact';
import { type AgentChanges, commands } from '../../api/commands.ts';
import type { Agent } from '../../api/queries.ts';
import { Form, type FormValues } from '../../ui/form.tsx';
import { toast } from '../../ui/toast.tsx';

interface SettingsFormProps {
  agent: Agent;
  submitLabel: string;
  children: ComponentChildren;
  read(values: FormValues): AgentChanges;
}

/** Saves one group of an agent's settings. */
export function SettingsForm({ agent, read, ...form }: SettingsFormProps): VNode {
  async function save(values: FormValues, element: HTMLFormElement): Promise<void> {
    await commands.updateAgent(agent.id, read(values));
    // A field follows the agent's value again only once it has been reset.
    element.reset();
    toast('The changes are saved.');
  }
  return <Form {...form} readOnly={!agent.canEdit} onSubmit={save} />;
}
