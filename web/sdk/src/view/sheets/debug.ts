import type { JsonObject } from '../../types.ts';
import { type Child, fill, h, type ViewHost } from '../dom.ts';
import { formatJson } from '../format.ts';
import { icon } from '../icons.ts';
import { type Sheet, sheetFrame } from './sheet.ts';

function disclosure(name: string, aside: string, value: unknown): HTMLElement {
  const summary = h('summary', {}, h('code', 'step-label', name), h('span', 'step-meta', aside), icon('chevron'));
  const body = h('pre', { tabIndex: 0 });
  return h('details', { ontoggle: () => fill(body, formatJson(value)) }, summary, body);
}

function eventRow(event: JsonObject): HTMLElement {
  const aside = [event.toolCallName, event.message, event.delta].find((each) => typeof each === 'string');
  return disclosure(String(event.type), String(aside ?? '').slice(0, 32), event);
}

/** Shows the host's developer what the next run would send, and the events so far. */
export function createSheet(host: ViewHost): Sheet {
  const sending = h('div');
  const events = h('div');
  const element = sheetFrame(
    host.t('Debug'),
    host,
    h('div', 'sheet-list', sending, h('h3', 'caption', 'Events'), events),
  );
  const listed = new WeakSet<JsonObject>();
  let sent: JsonObject | undefined;

  function drawSending(): Child[] {
    const { context = [], tools = [] } = sent as { context?: { value: string }[]; tools?: JsonObject[] };
    return [
      h('h3', 'caption', 'Context'),
      ...context.map(({ value }) => h('pre', { tabIndex: 0 }, formatJson(JSON.parse(value)))),
      h('h3', 'caption', 'Tools'),
      ...tools.map((tool) => disclosure(String(tool.name), '', tool)),
    ];
  }

  function draw(): void {
    const { context } = host.chat.getSnapshot();
    if (context.sent && context.sent !== sent) {
      sent = context.sent;
      fill(sending, ...drawSending());
    }
    for (const event of host.events.filter((each) => !listed.has(each))) {
      listed.add(event);
      events.append(eventRow(event));
    }
  }

  return { element, focus: () => element.focus(), draw };
}
