// The server's errors name arguments, in the API's units. A form shows them in the words and units of its fields.
import { ApiError } from '../api/client.ts';

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

/** An argument is either quoted before what is wrong with it, or is a word in camel case on its own. */
const argumentPattern =
  /(?<=^|: )"([\w.]+)(?:\[\d+\])?"(?= must | is required)|(?<=^| )([a-z]+[A-Z][A-Za-z]*)(?=[:,.]?(?: |$))/g;
const boundPattern = /(?<= must be (?:at least|at most|more than|less than) )-?\d+(?:\.\d+)?/;

/** Returns how many of the API's units make one of the field's. */
export const scaleOf = (control: unknown): number =>
  control instanceof HTMLElement ? Number(control.dataset.scale ?? 1) : 1;

function controlFor(form: HTMLFormElement, argument: string): Control | undefined {
  const controls = form.querySelectorAll<Control>('.field > [name]');
  return [...controls].find(({ name }) => name === argument || name.endsWith(`.${argument}`));
}

interface FieldError {
  message: string;
  /** This is the first field that the message names. */
  control?: Control;
}

function describeForForm(error: ApiError, form: HTMLFormElement): FieldError {
  let control: Control | undefined;
  const labelled = error.message.replace(argumentPattern, (text, quoted?: string, bare?: string) => {
    const named = controlFor(form, quoted ?? bare ?? '');
    const label = named?.labels?.[0]?.textContent;
    if (!label) return text;
    control ??= named;
    return `“${label}”`;
  });
  if (!control) return { message: labelled };
  const inFieldUnits = (bound: string): string => (Number(bound) / scaleOf(control)).toLocaleString('en-US');
  return { message: labelled.replace(boundPattern, inFieldUnits), control };
}

/** Marks the field that an error names, and gives the error in the form's words. */
export function markInvalidField(error: unknown, form: HTMLFormElement): unknown {
  if (!(error instanceof ApiError)) return error;
  const { message, control } = describeForForm(error, form);
  if (control) {
    control.closest('details')?.setAttribute('open', '');
    control.ariaInvalid = 'true';
    // The message is beside the button that was pressed, and must stay in view.
    control.focus({ preventScroll: true });
  }
  return new ApiError(error.status, message);
}

export function clearInvalid(form: HTMLFormElement): void {
  for (const control of form.querySelectorAll('[aria-invalid]')) control.ariaInvalid = null;
}
