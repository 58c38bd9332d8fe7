import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { commands } from '../../api/commands.ts';
import { formatDuration, plural } from '../../format.ts';
import { Status } from '../../parts/status.tsx';
import { useAction } from '../../ui/action.ts';
import { Button } from '../../ui/button.tsx';
import { ErrorNotice } from '../../ui/feedback.tsx';
import { Card } from '../../ui/layout.tsx';

type HostingCheck = Awaited<ReturnType<typeof commands.runHostingChecks>>['checks'][number];
type Check = Omit<HostingCheck, 'name'> & { name: string };

const checkLabels: Record<HostingCheck['name'], string> = {
  resolve: 'DNS lookup',
  connect: 'Connection',
  tls: 'TLS',
  routing: 'Routing',
  runtime: 'Runtime',
};

async function diagnose(serverId: string): Promise<Check[]> {
  const [hosting, smoke] = await Promise.all([
    commands.runHostingChecks(serverId),
    commands.runSmokeTest(serverId),
  ]);
  return [
    ...hosting.checks.map((check) => ({ ...check, name: checkLabels[check.name] })),
    {
      name: 'Tool list',
      status: smoke.passed ? 'passed' : 'failed',
      detail: smoke.error ?? `tools/list gave ${plural(smoke.toolNames.length, 'tool')}.`,
      durationMs: smoke.durationMs,
    },
  ];
}

export function Diagnostics({ serverId }: { serverId: string }): VNode {
  const [checks, setChecks] = useState<Check[]>();
  const { busy, error, run } = useAction();
  return (
    <Card
      title="Diagnostics"
      description="Checks the way to the upstream, then lists the tools as a client would."
      actions={
        <Button icon="pulse" busy={busy} onClick={() => run(() => diagnose(serverId).then(setChecks))}>
          Run diagnostics
        </Button>
      }
    >
      <ErrorNotice error={error} />
      {checks && (
        <ul class="list" aria-live="polite">
          {checks.map(({ name, status, detail, durationMs }) => (
            <li key={name}>
              <div>
                <strong>{name}</strong>
                <small>{detail}</small>
              </div>
              {durationMs !== undefined && <span class="muted">{formatDuration(durationMs)}</span>}
              <Status status={status} />
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}
