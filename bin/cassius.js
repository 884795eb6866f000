#!/usr/bin/env node
import process from 'node:process';

// Source maps and error messages then name the TypeScript lines, as they do in a clone.
process.setSourceMapsEnabled(true);
await import('../dist/app/cli/main.js');
