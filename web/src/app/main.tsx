import '../ui/base.css';
import './shell.css';
import '../ui/ui.css';
import '../ui/layout.css';
import { render } from 'preact';
import { keepPushWithSession } from '../api/push';
import { followStanding } from '../api/standing';
import { ignoreDoubleClicks } from '../lib/double-click';
import { keepFocusWithin } from '../lib/keep-focus';
import { followTaps } from '../lib/service-worker';
import { App } from './app';

const root = document.getElementById('app')!;
ignoreDoubleClicks();
keepFocusWithin(root);
followTaps();
keepPushWithSession();
followStanding();
render(<App />, root);
