import path from 'node:path';
import { ClaudeSample } from './claude.js';
import { CodexSample } from './codex.js';

const PROJECTS = [
  'shop',
  'api',
  'docs',
  'billing',
  'infra',
  'mobile',
  'a-monorepo-with-a-remarkably-long-name-for-a-folder',
];
const TITLES = [
  'Tidy the logging',
  'إصلاح خطأ في حساب الضريبة عند إتمام عملية الشراء في المتجر الإلكتروني',
  '決済画面の税額計算の丸め誤差を修正して回帰テストを追加する作業の続き',
  'Work out why the nightly build fails only on Tuesdays, and only on the second runner',
  'Bump the dependencies',
];

const PAST = [
  'Split the billing job',
  'Retry failed webhooks',
  'Export orders as CSV',
  'Cache the price list',
  'Drop the old cart',
];

/** A week's worth of sessions, with titles that are hard to fit. The first few are open. */
export function crowd(home, count) {
  return Array.from({ length: count }, (_, index) => {
    const open = index < 8;
    const now = () => Date.now() - (open ? index * 40_000 : (index / count) * 6 * 86_400_000);
    const options = {
      now,
      title: TITLES[index % TITLES.length],
      cwd: path.join(home, 'src', PROJECTS[(index * index) % PROJECTS.length]),
    };
    const sample = (
      index % 3 === 2
        ? new CodexSample(home, options)
        : new ClaudeSample(home, { ...options, pid: open ? process.pid : null })
    ).prompt('Go on.');
    if (index === 1) return sample.askQuestion('هل تريد تطبيق التغيير على جميع الفواتير؟');
    return open ? sample : sample.finish();
  });
}

/** Four weeks of closed sessions, with a weekday's rhythm. */
export function pastWeeks(home) {
  for (let day = 1; day < 29; day += 1) {
    const now = () => Date.now() - day * 86_400_000;
    const work = [0, 6].includes(new Date(now()).getDay()) ? day % 2 : 2 + ((day * day) % 5);
    for (let index = 0; index < work; index += 1) {
      const options = {
        now,
        title: PAST[(day + index) % PAST.length],
        cwd: path.join(home, 'src', PROJECTS[index % 3]),
      };
      const answer = `${options.title}: done. The invoice tests pass again.`;
      const prompt =
        day % 7 === 2 && index === 1 ? `${options.title}, and keep the refunds working.` : 'Go on.';
      if (index % 2)
        new CodexSample(home, options)
          .prompt(prompt)
          .usage(180_000 + 9000 * day, 5, now())
          .finish(answer);
      else new ClaudeSample(home, { ...options, pid: null }).prompt(prompt).tasks(12, 12).finish(answer);
    }
  }
}
