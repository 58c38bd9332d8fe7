import approval from './approval.css?inline';
import cards from './cards.css?inline';
import { constructSheet } from './construct.ts';
import log from './log.css?inline';
import panel from './panel.css?inline';
import theme from './theme.css?inline';

let sheet: CSSStyleSheet | undefined;

export function chatStyles(): CSSStyleSheet {
  sheet ??= constructSheet(theme, panel, log, cards, approval);
  return sheet;
}
