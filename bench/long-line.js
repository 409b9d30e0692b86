import { spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { createInterface } from 'node:readline';
import { ClaudeSample } from '../scripts/samples/claude.js';
import { environmentOf } from '../scripts/samples/home.js';
import { benchHome } from './homes.js';
import { report } from './statistics.js';

const PEAK = `data:text/javascript,process.on('exit', () => console.error(process.resourceUsage().maxRSS))`;

/** The peak memory of `watch` from its start until it has read past a tool result of this size. */
async function peakWith(megabytes) {
  const home = benchHome();
  const sample = new ClaudeSample(home).prompt('Go.').call('Read', { file_path: 'big' });
  const args = ['--import', PEAK, 'out/cli.js', 'watch', '--json'];
  const watch = spawn(process.execPath, args, { env: { ...environmentOf(home), DISPLAY: '' } });
  const peak = once(watch.stderr, 'data');
  for await (const line of createInterface({ input: watch.stdout })) {
    if (JSON.parse(line).type === 'alert') watch.kill();
    else if (fs.statSync(sample.file).size < 10_000) sample.result('x'.repeat(megabytes * 2 ** 20)).finish();
  }
  return Number(await peak) / 1024;
}

export async function longLine() {
  const short = await peakWith(0.01);
  // The smaller is just within the limit, and so is parsed.
  for (const size of [31, 200]) {
    const peak = await peakWith(size);
    report(
      `Peak memory of \`watch\`, a ${size} MB line`,
      `${peak.toFixed(0)} MB`,
      `${short.toFixed(0)} MB`,
      '250 MB',
      peak < 250,
    );
  }
}
