import { Store } from './store.ts';

const themes = ['system', 'light', 'dark'] as const;
export type Theme = (typeof themes)[number];

const storageKey = 'mcpstack.theme';

export const theme = new Store<Theme>(
  themes.find((name) => name === localStorage.getItem(storageKey)) ?? 'system',
);

/** Applies the chosen theme, now and whenever it changes. */
export function followTheme(): void {
  document.documentElement.dataset.theme = theme.value;
  theme.subscribe(() => {
    document.documentElement.dataset.theme = theme.value;
    localStorage.setItem(storageKey, theme.value);
  });
}
