// Each icon is a path of strokes on a 16 by 16 grid.
const thumb = 'M5 7v6.5H2.5V7H5l2.5-4.5c2.5 0 1.5 3 1.2 4H13.5l-1 7H5';
const paths = {
  alert: 'M8 5.2v3.2M8 10.9v.1M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0',
  arrowRight: 'M3.5 8h9M9 4.5 12.5 8 9 11.5',
  arrowUp: 'M8 12.5v-9M4 7.5l4-4 4 4',
  check: 'm3.5 8.5 3 3 6-7',
  chevron: 'm6.5 4.5 3.5 3.5-3.5 3.5',
  clock: 'M8 5v3l2 1.5M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0',
  copy: 'M6 6h7.5v7.5H6zM10 3.5v-1H2.5V10h1',
  cross: 'm4.5 4.5 7 7M11.5 4.5l-7 7',
  dash: 'M4.5 8h7',
  debug: 'm5.5 4.5-3.5 3.5 3.5 3.5m5-7 3.5 3.5-3.5 3.5',
  download: 'M8 2.5V10M5 7l3 3 3-3M3 13h10',
  info: 'M8 7.6v3.2M8 5v.1M14 8A6 6 0 1 1 2 8a6 6 0 0 1 12 0',
  pencil: 'm3 13 .5-3L11 2.5 13.5 5 6 12.5z',
  plus: 'M8 3.5v9M3.5 8h9',
  retry: 'M13 2.5V6H9.5M13 6a5.3 5.3 0 1 0 .2 3',
  search: 'M11.5 7a4.5 4.5 0 1 1-9 0 4.5 4.5 0 0 1 9 0m-1.2 3.3 3.2 3.2',
  shield: 'M8 2 3 3.8v4c0 3 2 5.1 5 6.2 3-1.1 5-3.2 5-6.2v-4z',
  spark: 'M8 1.8c.5 3.7 2.5 5.7 6.2 6.2-3.7.5-5.7 2.5-6.2 6.2-.5-3.7-2.5-5.7-6.2-6.2C5.5 7.5 7.5 5.5 8 1.8z',
  spinner: 'M13 8a5 5 0 1 1-5-5',
  stop: 'M5 5h6v6H5z',
  thumbDown: thumb,
  thumbUp: thumb,
  trash: 'M3 4.5h10M6.5 2.5h3M4.5 4.5l.5 9h6l.5-9',
};

export type IconName = keyof typeof paths;

export function icon(name: IconName): SVGElement {
  const namespace = 'http://www.w3.org/2000/svg';
  const svg = document.createElementNS(namespace, 'svg');
  svg.setAttribute('viewBox', '0 0 16 16');
  svg.setAttribute('class', `icon icon-${name}`);
  svg.ariaHidden = 'true';
  svg.appendChild(document.createElementNS(namespace, 'path')).setAttribute('d', paths[name]);
  return svg;
}
