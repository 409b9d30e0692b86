import fs from 'node:fs';
import path from 'node:path';
import { ClaudeSample } from './claude.js';
import { CodexSample } from './codex.js';

const MINUTE = 60_000;

/** Ten open sessions in three projects, as a morning's work leaves them. */
export function workday(home) {
  let ago = 0;
  const now = () => Date.now() - ago * MINUTE;
  const at = (minutes, write) => {
    ago = minutes;
    const sample = write();
    ago = 0;
    return sample;
  };
  function options(folder, branch, title) {
    const cwd = path.join(home, 'src', folder);
    const [, project, worktree] = /^(\w+)(?:-(\w+))?/.exec(folder);
    const git = path.join(home, 'src', project, '.git');
    for (const each of [git, cwd]) fs.mkdirSync(each, { recursive: true });
    if (worktree) fs.writeFileSync(path.join(cwd, '.git'), `gitdir: ${git}/worktrees/${worktree}\n`);
    return { cwd, branch, title, now };
  }
  const claude = (...about) => new ClaudeSample(home, options(...about));
  const codex = (...about) => new CodexSample(home, options(...about));

  const sessions = {
    deploy: at(11, () =>
      claude('shop', 'release/2.4', 'Ship the checkout redesign').prompt(
        'Run the migrations, then deploy the checkout redesign to staging.',
      ),
    ),
    tax: at(14, () =>
      claude('shop-vat', 'fix/tax-rounding', 'Fix rounding in the tax total').prompt(
        'Totals are off by a cent on some invoices. Find out why and fix it.',
      ),
    ),
    search: at(8, () =>
      codex('shop/packages/web', 'main', 'Speed up product search').prompt(
        'Profile the search endpoint and make it faster.',
      ),
    ),
    limits: at(6, () =>
      codex('api', 'rate-limits', 'Add rate limits to the public API').prompt('Add per-key rate limits.'),
    ),
    audit: at(17, () =>
      claude('api', 'main', 'Audit the auth middleware').prompt('Audit the auth middleware.'),
    ),
    upgrade: at(26, () => codex('api', 'node-24', 'Upgrade to Node 24').prompt('Upgrade to Node 24.')),
    flaky: at(21, () =>
      claude('shop', 'release/2.4', 'Track down the flaky cart test').prompt('Why is the cart test flaky?'),
    ),
    spec: at(3, () =>
      claude('api/openapi', 'main', 'Document the webhooks').prompt('Document the webhooks.'),
    ),
    index: at(5, () => claude('docs', 'main', 'Add a search index').prompt('Add a search index.')),
    guide: at(95, () => claude('docs', 'main', 'Rewrite the quick start').prompt('Rewrite the quick start.')),
    links: at(180, () =>
      codex('docs', 'main', 'Check for broken links')
        .prompt('Check for broken links.')
        .usage(48_000, 12)
        .finish('All 214 links resolve.'),
    ),
  };
  at(0.2, () => sessions.flaky.tasks(7, 5).call('Bash', { command: 'npm test -- cart' }));
  at(0.3, () => sessions.spec.tasks(4, 1).call('Edit', { file_path: `${sessions.spec.cwd}/webhooks.yaml` }));
  at(0.2, () => sessions.index.call('Grep', { pattern: 'searchIndex' }));
  at(92, () => sessions.guide.finish('The quick start now fits on one screen.'));
  at(2.3, () => sessions.search.usage(112_000, 38).call('exec_command', { cmd: 'npm run bench -- search' }));
  at(0.1, () => sessions.audit.launchSubagent().launchSubagent().call('Read', { file_path: 'src/auth.ts' }));
  at(0.2, () => sessions.upgrade.usage(212_000, 41).call('exec_command', { cmd: 'npm ci' }));
  at(1, () => sessions.limits.usage(140_000, 41));
  at(4, () => sessions.deploy.askPermission('./scripts/deploy.sh --env staging'));
  at(1, () => sessions.limits.askQuestion('Should the limit apply per API key or per account?'));
  at(11, () =>
    sessions.tax
      .edit('src/tax.ts', [
        ' export function total(lines) {',
        '-  return sum(lines.map(round));',
        '+  return round(sum(lines));',
        ' }',
      ])
      .edit('test/tax.test.ts', [
        "+test('a long invoice', () => {",
        '+  expect(total(LONG)).toBe(10_001);',
        '+});',
      ])
      .run('npm run lint')
      .run('npm test', { fails: true }),
  );
  at(9, () =>
    sessions.tax.finish(
      'Each line was rounded **before** the sum, which lost a cent on long invoices.\n\n- `total()` now rounds once, at the end.\n- A new test has an invoice of 300 lines.\n\nTwo old tests still expect the wrong sum. Should I drop them?',
    ),
  );
  return sessions;
}

/** What happens next, one step at a time. Together the steps pass through every state. */
export function nextSteps({ deploy, tax, search, limits, audit, upgrade, guide, links }) {
  return [
    () => upgrade.fail('internal_server_error', 'The server had an error.'),
    () => deploy.result(),
    () => search.result().escalate('npm install --global autocannon'),
    () => limits.result().finish('Each key now gets 600 requests a minute.'),
    () =>
      guide
        .prompt('Add a section on upgrading.')
        .fail('rate_limit', "You've hit your 5-hour limit", Date.now() + 135 * MINUTE),
    () => deploy.finish('The redesign is live on staging.'),
    () => audit.result().fail('authentication_failed', 'Not logged in · Please run /login'),
    () => links.file.includes('archived') || links.archive(),
    () => search.result().finish('Search is four times as fast.'),
    () =>
      tax.prompt('Add a regression test.').askQuestion('Should the test use real invoices or made-up ones?'),
    () => [upgrade, guide, audit, search, limits].forEach((sample) => sample.prompt('Go on.')),
    () => tax.result().finish('Added a test with three made-up invoices.'),
    () => deploy.prompt('Now production.').askPermission('./scripts/deploy.sh --env production'),
    () => limits.askQuestion('Should admins be exempt?'),
  ];
}
