import type { Field } from '../types.ts';
import { h, type ViewHost } from './dom.ts';

type Control = HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement;

const hints: Partial<Record<Field['kind'], string>> = { lines: 'One on each line', json: 'JSON' };

function controlFor({ kind, value, required, locked, choices = [] }: Field, { t }: ViewHost): Control {
  if (kind === 'choice') {
    const options = choices.map((choice) => {
      const label = typeof choice === 'boolean' ? t(choice ? 'Yes' : 'No') : String(choice);
      return new Option(label, String(choice), false, String(choice) === value);
    });
    return h('select', { disabled: locked }, !required && new Option(t('Not set'), ''), ...options);
  }
  if (kind === 'text' || kind === 'number') {
    return h('input', { value, readOnly: locked, inputMode: kind === 'number' ? 'decimal' : 'text' });
  }
  return h('textarea', { value, readOnly: locked, rows: 3, spellcheck: false, className: kind });
}

/** Draws labelled fields for a held call's arguments. The session checks what is typed. */
export class EditForm {
  readonly element = h('div', 'fields');
  readonly #controls: { name: string; control: Control; initial: string }[] = [];

  constructor(approvalId: string, fields: Field[], host: ViewHost) {
    for (const [index, field] of fields.entries()) {
      const control = controlFor(field, host);
      control.id = `${approvalId}-${index}`;
      this.#controls.push({ name: field.name, control, initial: control.value });

      const hint = [field.description, host.t(hints[field.kind] ?? '')].filter(Boolean).join(' · ');
      if (hint) control.setAttribute('aria-describedby', `${control.id}-hint`);
      const label = h('label', { htmlFor: control.id }, host.t(field.label));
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
