import './styles/index.css';
import { type ComponentChild, render } from 'preact';
import { preload } from './api/cache.ts';
import { queries } from './api/queries.ts';
import { EntryLayout } from './pages/entry/layout.tsx';
import { SignInPage } from './pages/entry/sign-in.tsx';
import { WelcomePage } from './pages/entry/welcome.tsx';
import { followTheme } from './theme.ts';
import { ErrorNotice } from './ui/feedback.tsx';

async function application(): Promise<ComponentChild> {
  if (location.pathname === '/sign-in') return <SignInPage />;
  if (location.pathname === '/welcome') return <WelcomePage />;

  preload(queries.me());
  preload(queries.instance());
  try {
    const { startDashboard } = await import('./shell/shell.tsx');
    return await startDashboard();
  } catch (error) {
    return (
      <EntryLayout title="The dashboard could not start">
        <ErrorNotice error={error} retry={() => location.reload()} />
      </EntryLayout>
    );
  }
}

followTheme();
application().then((content) => render(content, document.getElementById('app') ?? document.body));
