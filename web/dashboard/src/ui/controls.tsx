import type { VNode } from 'preact';
import { useId, useState } from 'preact/hooks';
import { Button } from './button.tsx';
import { toast } from './toast.tsx';

interface SegmentedProps<Value extends string> {
  label: string;
  /** The options map each value to its text. */
  options: Partial<Record<Value, string>>;
  value: Value | undefined;
  onChange(value: NoInfer<Value>): void;
}

/** Renders radio buttons that look like one control. */
export function Segmented<Value extends string>({
  label,
  options,
  value,
  onChange,
}: SegmentedProps<Value>): VNode {
  const group = useId();
  return (
    <div class="segmented" role="radiogroup" aria-label={label}>
      {(Object.keys(options) as Value[]).map((option) => (
        <label key={option}>
          <input type="radio" name={group} checked={option === value} onChange={() => onChange(option)} />
          {options[option]}
        </label>
      ))}
    </div>
  );
}

export interface Option {
  id: string;
  name: string;
}

export function Options({ options, selected }: { options: readonly Option[]; selected?: string }): VNode {
  return (
    <>
      {options.map(({ id, name }) => (
        <option key={id} value={id} {...{ defaultSelected: id === selected }}>
          {name}
        </option>
      ))}
    </>
  );
}

interface PickerProps {
  label: string;
  options: readonly Option[];
  value: string;
  disabled?: boolean;
  onChange(value: string): void;
}

/** Renders a choice that takes effect at once, such as a filter. */
export function Picker({ label, options, value, disabled, onChange }: PickerProps): VNode {
  return (
    <select
      aria-label={label}
      value={value}
      disabled={disabled}
      onChange={(event) => onChange(event.currentTarget.value)}
    >
      <Options options={options} />
    </select>
  );
}

interface SearchProps {
  label: string;
  value: string;
  onChange(value: string): void;
}

export function Search({ label, value, onChange }: SearchProps): VNode {
  return (
    <input
      class="search"
      type="search"
      aria-label={label}
      placeholder={label}
      value={value}
      onInput={(event) => onChange(event.currentTarget.value)}
    />
  );
}

const copiedForMs = 1500;

/** Shows text with a button that copies it, such as a URL or a configuration file. */
export function Copyable({ label, text }: { label: string; text: string }): VNode {
  const [copied, setCopied] = useState(false);

  async function copy(): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      setCopied(true);
      setTimeout(() => setCopied(false), copiedForMs);
    } catch {
      toast('The browser did not allow copying. Select the text and copy it by hand.', 'danger');
    }
  }

  return (
    <div class="copyable">
      <pre>{text}</pre>
      <Button icon={copied ? 'check' : 'copy'} label={`${copied ? 'Copied' : 'Copy'} ${label}`} onClick={copy}>
        {copied ? 'Copied' : 'Copy'}
      </Button>
    </div>
  );
}
