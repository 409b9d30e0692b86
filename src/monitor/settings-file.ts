import path from 'node:path';
import { messageOf } from '../core/text';
import { DEFAULT_SETTINGS, readSettings, type Settings, type SettingsView } from '../protocol/settings';
import { PROVIDERS } from '../providers';
import { appendTo, replaceAt, withRootObject } from '../system/json-edit';
import { encodeText, parseJsonObject, readTextFile } from '../system/json-file';
import { shortenHome } from '../system/places';
import { writePrivateFile } from '../system/private-files';
import type { System } from '../system/system';

/** `settings.json`, which people may edit by hand while Turnlight runs. */
export class SettingsFile {
  readonly file: string;
  current: Settings = DEFAULT_SETTINGS;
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
      const file = readTextFile(this.file) ?? { text: '', encoding: 'utf8' };
      const known = parseJsonObject(file.text);
      const text = Object.entries(values).reduce(
        (edited, [name, value]) =>
          name in known ? replaceAt(edited, [name], value) : appendTo(edited, [], value, name),
        withRootObject(file.text),
      );
      writePrivateFile(this.file, encodeText({ ...file, text }));
    } catch (error) {
      throw new Error(`${this.file} was left alone: ${messageOf(error)}`, { cause: error });
    }
    this.revision = undefined;
  }

  view(): SettingsView {
    return {
      file: shortenHome(this.file, this.system.places.home),
      settings: this.current,
      problems: this.problems,
    };
  }

  /** Whether the file has changed. While it does not parse, the last good settings stand. */
  refresh(): boolean {
    try {
      const info = this.system.files.stat(this.file);
      const revision = info ? `${info.inode}:${info.modifiedAt}:${info.size}` : 'none';
      if (revision === this.revision) return false;
      this.revision = revision;
      const { settings, problems } = readSettings(parseJsonObject(readTextFile(this.file)?.text ?? ''));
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
