import path from 'node:path';
import { messageOf } from '../core/text';
import { DEFAULT_SETTINGS, readSettings } from '../protocol/settings';
import type { Settings } from '../protocol/settings';
import { PROVIDERS } from '../providers';
import { parseJsonObject, readTextFile } from '../system/json-file';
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
