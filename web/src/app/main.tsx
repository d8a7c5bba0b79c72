import '../ui/base.css';
import './shell.css';
import '../ui/ui.css';
import '../ui/layout.css';
import { render } from 'preact';
import { App } from './app';

render(<App />, document.getElementById('app')!);
