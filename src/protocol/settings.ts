import * as z from 'zod';

const flag = (fallback: boolean): z.ZodDefault<z.ZodBoolean> =>
  z.boolean('must be true or false').default(fallback);
const between = (least: number, most: number): z.ZodNumber => {
  const message = `must be a number from ${least} to ${most}`;
  return z.number(message).min(least, message).max(most, message);
};
const FULL_PATH = 'must be a full path, or start with ~';
const folders = z.array(
  z.string(FULL_PATH).regex(/^(~($|[\\/])|[\\/]|[a-z]:[\\/])/i, FULL_PATH),
  'must be a list of folders',
);
const TIME = 'must be a time of day such as "22:00"';
const time = z.string(TIME).regex(/^([01]?\d|2[0-3]):[0-5]\d$/, TIME);
const KEYS = 'must be keys such as "Control+Alt+J", or "" for none';
const MODIFIER = '(Command|Cmd|Control|Ctrl|CommandOrControl|CmdOrCtrl|Alt|Option|AltGr|Shift|Super|Meta)';

/** Every setting, with its default. docs/settings.md describes them. */
export const settingsSchema = z.object({
  extraRoots: z.record(z.string(), folders, 'must list folders by provider').default({}),
  codexDaemon: flag(true),
  alertHeadless: flag(false),
  holdInFront: flag(true),
  shortcut: z
    .string(KEYS)
    .regex(new RegExp(`^((${MODIFIER}\\+)+\\S+|F\\d+)?$`, 'i'), KEYS)
    .default('Control+Alt+J'),

  notifyWait: flag(true),
  notifyFinish: flag(true),
  notifyStop: flag(true),
  notifyLimit: flag(true),
  notifyReset: flag(true),
  notifySignIn: flag(true),
  repeatMinutes: between(0, 24 * 60).default(5),
  sounds: flag(true),
  hidePreviews: flag(false),
  mutedProjects: folders.default([]),
  quietHours: z
    .object({ from: time, to: time }, 'must be { "from": "22:00", "to": "07:00" } or null')
    .nullable()
    .default(null),
  pausedUntil: z.iso
    .datetime({ offset: true, error: 'must be an ISO time or null' })
    .nullable()
    .default(null),

  alertCommand: z
    .array(z.string('must be text'), 'must be a list: a program, then its arguments')
    .default([]),
  alertCommandText: flag(false),
  alertCommandTimeout: between(1, 600).default(10),
});

export type Settings = z.infer<typeof settingsSchema>;

export const DEFAULT_SETTINGS: Settings = settingsSchema.parse({});

/** A wrong value is named, and falls back alone. */
export function readSettings(given: Record<string, unknown>): { settings: Settings; problems: string[] } {
  const settings: Record<string, unknown> = { ...DEFAULT_SETTINGS };
  const problems: string[] = [];
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(settingsSchema.shape, name)) {
      problems.push(`${JSON.stringify(name)} is not a setting`);
      continue;
    }
    const result = settingsSchema.shape[name as keyof Settings].safeParse(value);
    const issue = result.error?.issues[0];
    if (issue) problems.push(`"${[name, ...issue.path.map(String)].join('.')}" ${issue.message}`);
    else settings[name] = result.data;
  }
  return { settings: settings as Settings, problems };
}

export interface SettingsView {
  file: string;
  settings: Settings;
  problems: string[];
}
