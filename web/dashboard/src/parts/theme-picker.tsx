import type { VNode } from 'preact';
import { useStore } from '../store.ts';
import { type Theme, theme } from '../theme.ts';
import { Segmented } from '../ui/controls.tsx';

function chooseTheme(choice: Theme): void {
  theme.value = choice;
}

export function ThemePicker(): VNode {
  const options = { system: 'System', light: 'Light', dark: 'Dark' };
  return <Segmented label="Theme" options={options} value={useStore(theme)} onChange={chooseTheme} />;
}
