import type { VNode } from 'preact';

// Each icon is a path of strokes on a 16 by 16 grid.
const paths = {
  home: 'M2.5 7 8 2.5 13.5 7v6.5h-3.75v-4h-3.5v4H2.5z',
  server: 'M2.5 2.5h11V7h-11zM2.5 9h11v4.5h-11zM5 4.75h.01M5 11.25h.01',
  agent: 'M3 5.5h10v8H3zM8 5.5v-3M6 9v1M10 9v1M1 9v1.5M15 9v1.5',
  gateway: 'M1.5 8H6M6 8c3 0 2-4.5 5.5-4.5h3M6 8c3 0 2 4.5 5.5 4.5h3M6 8h8.5',
  panel: 'M2 3h12v10H2zM10 3v10',
  menu: 'M2.5 4h11M2.5 8h11M2.5 12h11',
  plus: 'M8 3v10M3 8h10',
  close: 'm4 4 8 8M12 4l-8 8',
  check: 'm3 8.5 3.25 3.25L13 4.5',
  copy: 'M5.5 5.5h8v8h-8zM10.5 3v-.5h-8v8H3',
  right: 'm6 3.5 4.5 4.5L6 12.5',
  select: 'm5 6 3-3 3 3M5 10l3 3 3-3',
  refresh: 'M13.5 2.5V6H10M13.2 6A5.5 5.5 0 1 0 13.3 9.5',
  warning: 'M8 2 14.5 13.5h-13zM8 6.5v3M8 11.5h.01',
  file: 'M3.5 1.5H9l3.5 3.5v9.5h-9zM9 1.5V5h3.5M6 8.5h4M6 11.5h4',
  plug: 'M5.5 1.5v3M10.5 1.5v3M3.5 4.5h9V7a4.5 4.5 0 0 1-9 0zM8 11.5v3',
  pulse: 'M1.5 8h3L6.5 3l3 10 2-5h3',
  search: 'M7 2.5a4.5 4.5 0 1 0 0 9 4.5 4.5 0 0 0 0-9zM10.5 10.5l3 3',
  grid: 'M2.5 2.5H7V7H2.5zM9 2.5h4.5V7H9zM2.5 9H7v4.5H2.5zM9 9h4.5v4.5H9z',
  layers: 'M8 2 14 5.25 8 8.5 2 5.25zM2 8.25l6 3.25 6-3.25M2 11l6 3.25L14 11',
  widget: 'M2 2.5h12v11H2zM8 8h4v3.5H8z',
  bars: 'M3.5 13.5v-5M8 13.5v-11M12.5 13.5V6',
  chat: 'M2 3h12v8H7.5l-3 2.5V11H2z',
  upload: 'M8 10.5v-8M5 5.5l3-3 3 3M2.5 10v3.5h11V10',
  download: 'M8 2.5v8M5 7.5l3 3 3-3M2.5 10v3.5h11V10',
  key: 'M5 8a3 3 0 1 0 0 6 3 3 0 0 0 0-6zM7.2 8.8 13.5 2.5M11 5l2 2',
  chip: 'M4 4h8v8H4zM6.5 1.5V4M9.5 1.5V4M6.5 12v2.5M9.5 12v2.5M1.5 6.5H4M1.5 9.5H4M12 6.5h2.5M12 9.5h2.5',
  shield: 'M8 1.75 13 3.5V8c0 3-2 5-5 6.25C5 13 3 11 3 8V3.5z',
  lock: 'M3.5 7h9v6.5h-9zM5.5 7V5a2.5 2.5 0 0 1 5 0v2',
  sliders:
    'M2 4.5h7M12 4.5h2M2 11.5h2M7 11.5h7M10.5 3a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3zM5.5 10a1.5 1.5 0 1 0 0 3 1.5 1.5 0 0 0 0-3z',
  info: 'M8 2a6 6 0 1 0 0 12A6 6 0 0 0 8 2zM8 7.5V11M8 5.25h.01',
  leave: 'M6.5 2.5h-4v11h4M10.5 5l3 3-3 3M13.5 8H6',
};

export type IconName = keyof typeof paths;

export function Icon({ name }: { name: IconName }): VNode {
  return (
    <svg class="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={paths[name]} />
    </svg>
  );
}
