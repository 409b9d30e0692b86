// Makes docs/images from the demo's sessions, in the real app. usage: npm run screenshots
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { setTimeout as sleep } from 'node:timers/promises';
import { _electron } from 'playwright-core';
import { png } from './logos.js';
import { ClaudeSample } from './samples/claude.js';
import { crowd, pastWeeks } from './samples/crowd.js';
import { environmentOf, throwawayHome } from './samples/home.js';
import { nextSteps, workday } from './samples/workday.js';

const FOLDER = 'docs/images';
const executablePath = createRequire(import.meta.url)('electron');

/** Opens the panel as a second launch does, on a home that `prepare` has filled. */
async function withPanel(prepare, use) {
  const home = throwawayHome();
  const prepared = prepare(home);
  const app = await _electron.launch({
    executablePath,
    args: ['.'],
    env: environmentOf(home),
  });
  await sleep(2500);
  if (app.windows().length === 0) await app.evaluate((electron) => electron.app.emit('second-instance'));
  const page = await app.firstWindow();
  const devtools = await page.context().newCDPSession(page);
  async function shoot(name, { colorScheme = 'light', whole = false, pointAt } = {}) {
    await page.emulateMedia({ colorScheme, reducedMotion: 'reduce' });
    // The window is no taller than its screen allows. A picture may be, and rows get their height as they show.
    for (let round = 0; round < 3; round += 1) {
      await page.getByRole('main').dispatchEvent('pointerleave');
      await sleep(300);
      const natural = await page.evaluate(
        () =>
          innerHeight -
          document.querySelector('.screen:not([hidden]) main').clientHeight +
          document.querySelector('.screen:not([hidden]) .content').offsetHeight,
      );
      const size = { width: 460, height: whole ? natural : Math.min(natural, 720) };
      await devtools.send('Emulation.setDeviceMetricsOverride', {
        ...size,
        deviceScaleFactor: 2,
        mobile: false,
      });
    }
    await page.evaluate(() => document.activeElement.blur());
    if (pointAt) await pointAt.hover();
    fs.writeFileSync(`${FOLDER}/${name}.png`, (await devtools.send('Page.captureScreenshot')).data, 'base64');
  }
  try {
    await use(page, shoot, prepared, home);
  } finally {
    await app.close();
    fs.rmSync(home, { recursive: true, force: true });
  }
}

/** Every logo at 16 px and at twice the density, on a light bar and a dark one. The last of each line have counts. */
function logoSheet() {
  const names = fs.readdirSync('out/logos').flatMap((file) => /^(.*)\.ico$/.exec(file)?.[1] ?? []);
  // The logo for all agents is round, as Claude Code's is.
  const providers = [...new Set(names.map((name) => name.split('-')[0]))].filter((id) => id !== 'all');
  const image = (file, x, y, size) =>
    `<image x="${x}" y="${y}" width="${size}" height="${size}" href="data:image/png;base64,${fs.readFileSync(`out/logos/${file}.png`, 'base64')}"/>`;
  const lineOf = (provider) => [
    ...names.filter((name) => name.startsWith(provider)).map((name) => [`${name}@2x`]),
    ...[2, 3, 4, 5, 6, 7, 8, 9, 'more'].map((count, index) => [
      `${provider}-waiting-${index % 2 ? 'answer' : 'permission'}-counted`,
      `count-${count}`,
    ]),
  ];
  const width = lineOf(providers[0]).length * 40 + 8;
  const bars = ['#f3f3f3', '#202020'].flatMap((colour) =>
    providers.map((provider) => ({ colour, logos: lineOf(provider) })),
  );
  const drawn = bars.map(({ colour, logos }, row) => {
    const images = logos.flatMap((layers, index) =>
      layers.map(
        (file) =>
          image(file, 16 + index * 40, row * 72 + 8, 16) + image(file, 8 + index * 40, row * 72 + 32, 32),
      ),
    );
    return `<rect y="${row * 72}" width="${width}" height="72" fill="${colour}"/>${images.join('')}`;
  });
  fs.writeFileSync(
    `${FOLDER}/logos.png`,
    png(
      `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${width} ${bars.length * 72}">${drawn.join('')}</svg>`,
      width,
    ),
  );
}

const skipWelcome = (page) => page.getByRole('button', { name: 'Show my sessions' }).dispatchEvent('click');

fs.mkdirSync(FOLDER, { recursive: true });
logoSheet();
await withPanel(
  () => undefined,
  async (page, shoot) => {
    await shoot('welcome', { whole: true });
    await skipWelcome(page);
    await shoot('empty');
  },
);
await withPanel(workday, async (page, shoot, sessions) => {
  await skipWelcome(page);
  await shoot('dark', { colorScheme: 'dark' });
  await shoot('light', { pointAt: page.locator('.row').first() });
  await page.mouse.move(0, 0);
  await page.getByRole('button', { name: /^shop/ }).dispatchEvent('click');
  await shoot('project');
  await page.keyboard.press('Escape');
  for (const step of nextSteps(sessions).slice(0, 8)) await sleep(700, step());
  await shoot('every-state', { colorScheme: 'dark', whole: true });
  await page.getByLabel('Settings').dispatchEvent('click');
  await shoot('settings', { whole: true });
});
await withPanel(workday, async (page, shoot, { deploy, audit, flaky, tax }, home) => {
  await skipWelcome(page);
  const ask = (name, args) => page.evaluate((given) => window.turnlight.request(...given), [name, args]);
  await ask('changeHooks', { action: 'install', approvals: true, apply: true });
  await sleep(1500);
  const input = {
    file_path: 'src/checkout.ts',
    old_string: 'const redesign = false;',
    new_string: "const redesign = env === 'staging';",
  };
  deploy.result().call('Edit', input).status('waiting', 'permission prompt');
  const payload = {
    session_id: deploy.id,
    cwd: deploy.cwd,
    hook_event_name: 'PermissionRequest',
    tool_name: 'Edit',
    tool_input: input,
  };
  fs.writeFileSync(`${home}/turnlight/hooks/requests/claude-0.1.json`, JSON.stringify(payload));
  await sleep(1500);
  tax.status('idle', undefined, { messagingSocketPath: `${home}/turnlight/hooks/requests/owner` });
  const options = [
    { label: 'Per API key', description: 'Each key has its own budget.' },
    { label: 'Per account', description: 'Keys share one.' },
  ];
  const plan = '## Plan\n\n1. Give `cart.test.ts` its **own** clock.\n2. Run it 200 times.';
  for (const [place, [session, tool_name, tool_input]] of [
    [
      audit,
      'AskUserQuestion',
      { questions: [{ question: 'How should sign-in attempts be limited?', options }] },
    ],
    [flaky, 'ExitPlanMode', { plan }],
  ].entries()) {
    session.result().call(tool_name, tool_input).status('waiting', 'permission prompt');
    const asked = { ...payload, session_id: session.id, tool_name, tool_input };
    fs.writeFileSync(`${home}/turnlight/hooks/requests/claude-0.${place + 2}.json`, JSON.stringify(asked));
  }
  await sleep(2000);
  await page.getByRole('button', { name: 'Reply' }).first().dispatchEvent('click');
  await page.getByLabel('Your reply').fill('Yes, drop them.');
  await shoot('answering', { whole: true });
  await page.keyboard.press('Escape');
  for (const add of ['Now run the smoke tests against staging.', 'If they pass, draft the release notes.'])
    await ask('changeQueue', { target: deploy.id, add, automatic: true });
  await page.getByLabel('Details of Ship the checkout').first().dispatchEvent('click');
  await page.getByRole('tab', { name: 'Queue' }).dispatchEvent('click');
  await shoot('queue', { colorScheme: 'dark', whole: true });
});
await withPanel(
  (home) => (pastWeeks(home), workday(home)),
  async (page, shoot) => {
    await skipWelcome(page);
    for (const [name, label] of [
      ['catch-up', 'While you were away'],
      ['usage', 'Usage'],
      ['sheet', 'Details of Fix rounding in the tax total'],
    ]) {
      await page.getByRole('button', { name: label, exact: true }).dispatchEvent('click');
      if (name === 'catch-up')
        await page.getByRole('tab', { name: '4 hours', exact: true }).dispatchEvent('click');
      if (name === 'sheet')
        for (const text of ['src/tax.ts', '2 commands']) await page.getByText(text).dispatchEvent('click');
      await shoot(name, { whole: true });
      await page.keyboard.press('Escape');
    }
    await page.getByLabel('Filter sessions').fill('refunds');
    await sleep(1000);
    await shoot('search', { colorScheme: 'dark' });
  },
);
await withPanel(
  (home) => crowd(home, 200),
  async (page, shoot) => {
    await skipWelcome(page);
    await shoot('sessions-200');
    await shoot('sessions-200-dark', { colorScheme: 'dark' });
  },
);
await withPanel(
  (home) =>
    new ClaudeSample(home, { title: 'Ship the checkout redesign' })
      .prompt('Ship it.')
      .tasks(7, 3)
      .call('Bash', { command: 'npm test' }),
  async (page, shoot) => {
    await skipWelcome(page);
    await shoot('sessions-1');
    await shoot('sessions-1-dark', { colorScheme: 'dark' });
  },
);
