import * as z from 'zod';

const flag = (fallback: boolean): z.ZodDefault<z.ZodBoolean> =>
  z.boolean('must be true or false').default(fallback);
const folder = z.string().regex(/^(~($|[\\/])|[\\/]|[a-z]:[\\/])/i, 'must be a full path, or start with ~');

/** Every setting, with its default. docs/settings.md describes them. */
export const settingsSchema = z.object({
  extraRoots: z
    .record(z.string(), z.array(folder, 'must be a list of folders'), 'must list folders by provider')
    .default({}),
  codexDaemon: flag(true),
  alertHeadless: flag(false),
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
