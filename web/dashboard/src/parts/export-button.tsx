import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { unwrap } from '../api/client.ts';
import type { CsvRequest } from '../api/exports.ts';
import { useAction } from '../ui/action.ts';
import { Button } from '../ui/button.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { ErrorNotice } from '../ui/feedback.tsx';

/** Downloads by script, because a plain link could not show why an export was refused. */
async function save(request: CsvRequest): Promise<void> {
  const href = URL.createObjectURL(await unwrap(request));
  const disposition = (await request).response.headers.get('Content-Disposition');
  const download = disposition?.match(/filename="(.+)"/)?.[1] ?? 'export.csv';
  Object.assign(document.createElement('a'), { href, download }).click();
  URL.revokeObjectURL(href);
}

export function ExportButton({ request }: { request(): CsvRequest }): VNode {
  const exporting = useAction();
  const [refusal, setRefusal] = useState<unknown>();
  return (
    <>
      <Button
        icon="download"
        busy={exporting.busy}
        onClick={() => exporting.run(() => save(request()).catch(setRefusal))}
      >
        Export CSV
      </Button>
      {refusal !== undefined && (
        <Dialog title="Nothing was exported" onClose={() => setRefusal(undefined)}>
          <ErrorNotice error={refusal} />
        </Dialog>
      )}
    </>
  );
}
