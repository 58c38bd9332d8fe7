import type { VNode } from 'preact';
import type { NewServer } from '../api/commands.ts';
import { type FormValues, InputField, TextAreaField } from '../ui/form.tsx';

export type SpecSource = 'url' | 'upload' | 'paste';

const hint = 'OpenAPI 3.0, OpenAPI 3.1 or Swagger 2.0, as JSON or YAML.';

export function SpecField({ source }: { source: SpecSource }): VNode {
  switch (source) {
    case 'url':
      return (
        <InputField
          key="url"
          label="Spec URL"
          name="openApiUrl"
          type="url"
          placeholder="https://api.example.com/openapi.json"
          hint={hint}
          required
        />
      );
    case 'upload':
      return (
        <InputField
          key="upload"
          label="Spec file"
          name="openApiSpec"
          type="file"
          accept=".json,.yaml,.yml"
          hint={hint}
          required
        />
      );
    case 'paste':
      return <TextAreaField label="Spec text" name="openApiSpec" rows={10} hint={hint} isCode required />;
  }
}

export async function readSpec(
  source: SpecSource,
  values: FormValues,
): Promise<Pick<NewServer, 'openApiUrl' | 'openApiSpec'>> {
  switch (source) {
    case 'url':
      return { openApiUrl: values.text('openApiUrl') };
    case 'upload':
      return { openApiSpec: await values.file('openApiSpec')?.text() };
    case 'paste':
      return { openApiSpec: values.raw('openApiSpec') };
  }
}
