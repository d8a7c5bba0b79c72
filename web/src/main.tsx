import './style.css';
import './shell/shell.css';
import './ui/ui.css';
import './pages/pages.css';
import { render } from 'preact';
import { App } from './app';

render(<App />, document.getElementById('app')!);
