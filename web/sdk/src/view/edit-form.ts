import type { Field } from '../protocol.ts';
import { h } from './dom.ts';

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const hints: Partial<Record<Field['kind'], string>> = { lines: 'One on each line', json: 'JSON' };

function controlFor({ kind, value, required, locked, choices = [] }: Field): Control {
  if (kind === 'choice') {
    const options = choices.map((choice) => {
      const label = typeof choice === 'boolean' ? (choice ? 'Yes' : 'No') : String(choice);
      return new Option(label, String(choice), false, String(choice) === value);
    });
    return h('select', { disabled: locked }, !required && new Option('Not set', ''), ...options);
  }
  if (kind === 'text' || kind === 'number') {
    return h('input', { value, readOnly: locked, inputMode: kind === 'number' ? 'decimal' : 'text' });
  }
  return h('textarea', { value, readOnly: locked, rows: 3, spellcheck: false, className: kind });
}

/** Labelled fields for a held call's arguments. The session checks what is typed. */
export class EditForm {
  readonly element = h('div', 'fields');
  readonly #controls: { name: string; control: Control; initial: string }[] = [];

  constructor(approvalId: string, fields: Field[]) {
    for (const [index, field] of fields.entries()) {
      const control = controlFor(field);
      control.id = `${approvalId}-${index}`;
      this.#controls.push({ name: field.name, control, initial: control.value });

      const hint = [field.description, hints[field.kind]].filter(Boolean).join(' · ');
      if (hint) control.setAttribute('aria-describedby', `${control.id}-hint`);
      const label = h('label', { htmlFor: control.id }, field.label);
      this.element.append(
        h('div', 'field', label, control, hint !== '' && h('small', { id: `${control.id}-hint` }, hint)),
      );
    }
  }

  focus(): void {
    this.#controls.find(({ control }) => !control.matches('[readonly], :disabled'))?.control.focus();
  }

  changedValues(): Record<string, string> {
    const changed = this.#controls.filter(({ control, initial }) => control.value !== initial);
    return Object.fromEntries(changed.map(({ name, control }) => [name, control.value]));
  }
}
