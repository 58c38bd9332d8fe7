import type { VNode } from 'preact';
import { sentenceCase } from '../format.ts';
import { Badge, type Tone } from '../ui/feedback.tsx';

const tones = {
  healthy: 'ok',
  succeeded: 'ok',
  success: 'ok',
  passed: 'ok',
  active: 'ok',
  degraded: 'warning',
  warning: 'warning',
  failed: 'danger',
  error: 'danger',
  info: 'neutral',
  skipped: 'neutral',
  suspended: 'warning',
  expired: 'neutral',
  revoked: 'neutral',
} as const satisfies Record<string, Tone>;

/** Shows the status of a server, a deployment, a request, a check, a grant or a log line. */
export function Status({ status }: { status: keyof typeof tones }): VNode {
  return <Badge tone={tones[status]}>{sentenceCase(status)}</Badge>;
}
