/** Unlike a <style> element, a constructed sheet is allowed under a strict Content Security Policy. */
export function constructSheet(...sources: string[]): CSSStyleSheet {
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(sources.join('\n'));
  return sheet;
}
