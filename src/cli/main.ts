#!/usr/bin/env node
import { StartupError } from '../platform/config/startup-error';
import { dispatch } from './dispatch';

dispatch(process.argv.slice(2)).then(
  (code) => (process.exitCode = code),
  (error: unknown) => {
    console.error(error instanceof StartupError ? error.message : error);
    process.exit(1);
  },
);
