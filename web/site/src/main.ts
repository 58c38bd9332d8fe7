import './styles/index.css';
import { addCopyButtons, followHeadings } from './reading.ts';
import { enableSearch } from './search.ts';

// The dashboard keeps its theme under the same key.
const themeKey = 'mcpstack.theme';
const { dataset } = document.documentElement;

function switchTheme(): void {
  const systemTheme = matchMedia('(prefers-color-scheme: dark)').matches ? 'dark' : 'light';
  const shown = dataset.theme === 'system' ? systemTheme : dataset.theme;
  const wanted = shown === 'dark' ? 'light' : 'dark';
  dataset.theme = wanted === systemTheme ? 'system' : wanted;
  localStorage.setItem(themeKey, dataset.theme);
}

function openChat(): void {
  document.querySelector('mcpstack-chat')?.focus();
}

dataset.theme = localStorage.getItem(themeKey) ?? 'system';
addCopyButtons();
followHeadings();
enableSearch();
document.querySelector('[data-theme-switch]')?.addEventListener('click', switchTheme);
document.querySelector('[data-ask]')?.addEventListener('click', openChat);

const contents = document.querySelector('.contents');
const current = contents?.querySelector<HTMLElement>('[aria-current]');
if (contents && current) contents.scrollTop = current.offsetTop - contents.clientHeight * 0.75;
