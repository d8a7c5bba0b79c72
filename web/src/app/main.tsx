import '../ui/base.css';
import './shell.css';
import '../ui/ui.css';
import '../ui/layout.css';
import { render } from 'preact';
import { ignoreDoubleClicks } from '../lib/double-click';
import { keepFocusWithin } from '../lib/keep-focus';
import { App } from './app';

const root = document.getElementById('app')!;
ignoreDoubleClicks();
keepFocusWithin(root);
render(<App />, root);
