import path from 'node:path';
import type { FSWatcher } from 'chokidar';

/** FolderWatch that something changed directly inside a folder. Any hint may be lost. */
export interface FolderWatcher {
  add(folder: string): void;
  remove(folder: string): void;
  close(): Promise<void>;
}

interface WatchListener {
  changed(path: string): void;
  failed(error: unknown): void;
}

export type Watch = (listener: WatchListener) => FolderWatcher;

/** A folder's first scan stats all its files at once, so folders take turns. */
const TURN_MS = 8;

/**
 * Chokidar is told to ignore every file, which keeps it from holding state for each of thousands.
 * Its raw events still name the file that changed, and come without its 50 ms of merging.
 */
export const watchFolders: Watch = (listener) => {
  const wanted = new Set<string>();
  const waiting: string[] = [];
  let timer: NodeJS.Timeout | undefined;
  let watcher: FSWatcher | undefined;

  const loaded = import('chokidar').then(({ FSWatcher }) => {
    const ignored = (candidate: string): boolean => !wanted.has(path.normalize(candidate));
    watcher = new FSWatcher({ ignoreInitial: true, atomic: false, depth: 0, ignored });
    watcher.on('error', (error) => listener.failed(error));
    watcher.on('raw', (_event, name, details) => {
      const folder = (details as { watchedPath?: string } | undefined)?.watchedPath;
      if (folder) listener.changed(path.resolve(folder, name ?? ''));
    });
  });

  function takeTurn(): void {
    const folder = watcher && waiting.shift();
    if (folder && wanted.has(folder)) watcher?.add(folder);
    timer = waiting.length > 0 ? setTimeout(takeTurn, TURN_MS) : undefined;
  }

  return {
    add(folder) {
      if (wanted.has(folder)) return;
      wanted.add(folder);
      waiting.push(folder);
      if (!timer) takeTurn();
    },
    remove(folder) {
      if (wanted.delete(folder)) watcher?.unwatch(folder);
    },
    async close() {
      clearTimeout(timer);
      wanted.clear();
      await loaded;
      await watcher?.close();
    },
  };
};
