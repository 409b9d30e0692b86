#!/usr/bin/env node
// `npm run test:conformance -- scenarios` without the build. It takes the same options.
process.argv.splice(2, 0, 'scenarios');
await import('../conformance/run.js');
