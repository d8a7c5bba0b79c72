#!/usr/bin/env node
import { StartupError } from '../startup-error';
import { serve } from './serve';

serve().catch((error: unknown) => {
  console.error(error instanceof StartupError ? error.message : error);
  process.exit(1);
});
