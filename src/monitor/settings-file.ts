import path from 'node:path';
import { messageOf } from '../core/text';
import { flag, settingsSchema, type Settings, type SettingsView } from '../protocol/settings';
import { PROVIDERS } from '../providers';
import { appendTo, replaceAt, withRootObject } from '../system/json-edit';
import { parseJsonObject, readTextFile } from '../system/json-file';
import { shortenHome } from '../system/places';
import { writePrivateFile } from '../system/private-files';
import type { System } from '../system/system';

const SWITCHES = PROVIDERS.flatMap(({ switches = [] }) => switches);
const schema = settingsSchema.extend(
  Object.fromEntries(SWITCHES.map(({ name }) => [name, flag(true)])) as object,
);
const DEFAULTS: Settings = schema.parse({});

/** A wrong value is named, and falls back alone. */
function readSettings(given: Record<string, unknown>): { settings: Settings; problems: string[] } {
  const settings: Record<string, unknown> = { ...DEFAULTS };
  const problems: string[] = [];
  for (const [name, value] of Object.entries(given)) {
    if (!Object.hasOwn(schema.shape, name)) {
      problems.push(`${JSON.stringify(name)} is not a setting`);
      continue;
    }
    const result = schema.shape[name as keyof Settings].safeParse(value);
    const issue = result.error?.issues[0];
    if (issue) problems.push(`"${[name, ...issue.path.map(String)].join('.')}" ${issue.message}`);
    else settings[name] = result.data;
  }
  return { settings: settings as Settings, problems };
}

/** `settings.json`, which people may edit by hand while Turnlight runs. */
export class SettingsFile {
  readonly file: string;
  current = DEFAULTS;
  problems: string[] = [];
  private revision?: string;

  constructor(private readonly system: System) {
    this.file = path.join(system.places.data, 'settings.json');
    this.refresh();
  }

  /** Changes these values and nothing else, so the user's comments and layout stay. */
  change(values: Record<string, unknown>): void {
    const [problem] = readSettings(values).problems;
    if (problem) throw new Error(problem);
    try {
      const file = readTextFile(this.file) ?? '';
      const known = parseJsonObject(file);
      const text = Object.entries(values).reduce(
        (edited, [name, value]) =>
          name in known ? replaceAt(edited, [name], value) : appendTo(edited, [], value, name),
        withRootObject(file),
      );
      writePrivateFile(this.file, text);
    } catch (error) {
      throw new Error(`${this.file} was left alone: ${messageOf(error)}`, { cause: error });
    }
    this.revision = undefined;
  }

  isOn(name: string): boolean {
    return (this.current as Record<string, unknown>)[name] === true;
  }

  view(): SettingsView {
    return {
      file: shortenHome(this.file, this.system.places.home),
      settings: this.current,
      problems: this.problems,
      switches: SWITCHES.map((each) => ({ ...each, on: this.isOn(each.name) })),
    };
  }

  /** Whether the file has changed. While it does not parse, the last good settings stand. */
  refresh(): boolean {
    try {
      const info = this.system.files.stat(this.file);
      const revision = info ? `${info.inode}:${info.modifiedAt}:${info.size}` : 'none';
      if (revision === this.revision) return false;
      this.revision = revision;
      const { settings, problems } = readSettings(parseJsonObject(readTextFile(this.file) ?? ''));
      const strangers = Object.keys(settings.extraRoots).filter(
        (id) => !PROVIDERS.some((provider) => provider.id === id),
      );
      this.current = settings;
      this.problems = [
        ...problems,
        ...strangers.map((id) => `"extraRoots" names no provider ${JSON.stringify(id)}`),
      ];
    } catch (error) {
      this.problems = [messageOf(error)];
    }
    return true;
  }
}
