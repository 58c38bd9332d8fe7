import { StrictMode } from 'react';
import { createRoot } from 'react-dom/client';
import { Host } from './host';

const { serviceUrl, agentId, apiKey, headless } = Object.fromEntries(new URLSearchParams(location.search));
createRoot(document.getElementById('app') as HTMLElement).render(
  <StrictMode>
    <Host serviceUrl={serviceUrl} agentId={agentId} apiKey={apiKey} headless={Boolean(headless)} />
  </StrictMode>,
);
