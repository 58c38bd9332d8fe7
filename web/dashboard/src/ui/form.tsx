import type { ComponentChildren, InputHTMLAttributes, VNode } from 'preact';
import { useId } from 'preact/hooks';
import { useAction } from './action.ts';
import { Button } from './button.tsx';
import { type Option, Options } from './controls.tsx';
import { ErrorNotice } from './feedback.tsx';

/** What a form held when it was submitted. */
export class FormValues {
  readonly #data: FormData;

  constructor(form: HTMLFormElement) {
    this.#data = new FormData(form);
  }

  /** Exactly as typed, for passwords and documents. */
  raw(name: string): string {
    return String(this.#data.get(name) ?? '');
  }

  text(name: string): string {
    return this.raw(name).trim();
  }

  optional(name: string): string | undefined {
    return this.text(name) || undefined;
  }

  number(name: string): number | undefined {
    return this.text(name) ? Number(this.text(name)) : undefined;
  }

  /** The values of the ticked boxes of that name. */
  checked(name: string): string[] {
    return this.#data.getAll(name).map(String);
  }

  file(name: string): File | undefined {
    const value = this.#data.get(name);
    return value instanceof File ? value : undefined;
  }
}

interface FormProps {
  children: ComponentChildren;
  submitLabel: string;
  variant?: 'primary' | 'danger';
  /** Buttons to go beside the one that submits. */
  otherActions?: ComponentChildren;
  readOnly?: boolean;
  /** A rejection is shown in the form, which keeps what was typed. */
  onSubmit(values: FormValues, form: HTMLFormElement): Promise<unknown>;
}

export function Form({
  children,
  submitLabel,
  variant = 'primary',
  otherActions,
  readOnly,
  onSubmit,
}: FormProps): VNode {
  const { busy, error, run } = useAction();
  return (
    <form
      class="form"
      onSubmit={(event) => {
        event.preventDefault();
        const form = event.currentTarget;
        void run(() => onSubmit(new FormValues(form), form));
      }}
    >
      <fieldset class="stack" disabled={readOnly}>
        {children}
      </fieldset>
      <ErrorNotice error={error} />
      {!readOnly && (
        <div class="form-actions">
          {otherActions}
          <Button type="submit" variant={variant} busy={busy}>
            {submitLabel}
          </Button>
        </div>
      )}
    </form>
  );
}

interface FieldProps {
  label: string;
  name: string;
  hint?: ComponentChildren;
  required?: boolean;
}

type ControlProps = Pick<FieldProps, 'name' | 'required'> & { id: string; 'aria-describedby'?: string };

function Field({
  label,
  name,
  hint,
  required,
  control,
}: FieldProps & { control(props: ControlProps): VNode }): VNode {
  const id = useId();
  const hintId = hint ? `${id}-hint` : undefined;
  return (
    <div class="field">
      <label for={id}>{label}</label>
      {control({ id, name, required, 'aria-describedby': hintId })}
      {hint && <small id={hintId}>{hint}</small>}
    </div>
  );
}

interface InputProps extends FieldProps {
  type?: 'text' | 'email' | 'password' | 'url' | 'number' | 'file' | 'color';
  defaultValue?: string;
  placeholder?: string;
  autocomplete?: string;
  accept?: string;
  min?: number;
  max?: number;
  step?: 'any';
  readOnly?: boolean;
}

export function InputField({ label, name, hint, required, ...input }: InputProps): VNode {
  const control = (props: ControlProps): VNode => (
    <input autocomplete="off" {...props} {...(input as InputHTMLAttributes<HTMLInputElement>)} />
  );
  return <Field {...{ label, name, hint, required, control }} />;
}

type TextAreaProps = FieldProps & { rows: number; defaultValue?: string; placeholder?: string; isCode?: boolean };

export function TextAreaField({ rows, defaultValue, placeholder, isCode, ...field }: TextAreaProps): VNode {
  const control = (props: ControlProps): VNode => (
    <textarea
      {...props}
      class={isCode ? 'mono' : undefined}
      spellcheck={!isCode}
      {...{ rows, defaultValue, placeholder }}
    />
  );
  return <Field {...field} control={control} />;
}

type SelectProps = FieldProps & { options: readonly Option[]; defaultValue?: string; onChange?(id: string): void };

export function SelectField({ options, defaultValue, onChange, ...field }: SelectProps): VNode {
  const control = (props: ControlProps): VNode => (
    <select {...props} onChange={(event) => onChange?.(event.currentTarget.value)}>
      <Options options={options} selected={defaultValue} />
    </select>
  );
  return <Field {...field} control={control} />;
}

type CheckboxProps = Omit<FieldProps, 'required'> & { value?: string; defaultChecked?: boolean };

export function CheckboxField({ label, hint, ...input }: CheckboxProps): VNode {
  return (
    <label class="checkbox">
      <input type="checkbox" {...input} />
      <span>
        {label}
        {hint && <small>{hint}</small>}
      </span>
    </label>
  );
}
