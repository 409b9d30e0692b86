import { applyEvidence, folderOf, keyOf, lastActivity, newSession, type SessionRef } from '../core/session';
import type { SessionCard } from '../protocol/history';
import type { History, Paced, StoredSession } from '../providers/history';
import type { Uses } from './feature';
import { awaiting } from './long-work';
import type { Root } from './root';
import { isRealSession, projectView, titleOf } from './session-view';
import { NoSuchSession, resolveId } from './targets';

export interface Stored extends StoredSession, SessionRef {
  root: Root;
  history: History;
}

/** A file that cannot be read costs only itself. The doctor names it. */
export function* unlessUnreadable<Item, Result>(
  reading: Generator<Item, Result>,
): Generator<Item, Result | undefined> {
  try {
    return yield* reading;
  } catch {
    return undefined;
  }
}

/** Every session on disk, listed or not. */
export class StoredSessions {
  constructor(
    private readonly ports: Uses<'system' | 'roots' | 'views' | 'world' | 'jobs' | 'settled' | 'catchUp'>,
  ) {}

  /** The newest first. Of copies in several roots, the one that has got furthest. */
  *all(): Paced<never, Stored[]> {
    const found = new Map<string, Stored>();
    for (const root of this.ports.roots.all()) {
      const { history } = root.source;
      for (const each of (history && (yield* unlessUnreadable(history.sessions()))) ?? []) {
        const stored = { ...each, provider: root.provider.id, root, history: history as History };
        if (each.bytes > (found.get(keyOf(stored))?.bytes ?? -1)) found.set(keyOf(stored), stored);
      }
    }
    return [...found.values()].sort((a, b) => b.modifiedAt - a.modifiedAt);
  }

  /** `undefined` if it turns out to be no session. */
  *card({
    provider,
    session: id,
    root,
  }: SessionRef & { root: Root }): Generator<Promise<unknown> | undefined, SessionCard | undefined> {
    const { world, views, system } = this.ports;
    const ref = { provider, session: id };
    let session = world().sessions.get(keyOf(ref))?.session;
    if (!session && root.source.history) {
      const evidence = yield* unlessUnreadable(root.source.history.peek(id));
      session = evidence && applyEvidence(newSession(ref, root.folder, 0), evidence, system.clock.now());
    }
    if (!session || !isRealSession(session)) return undefined;
    const cwd = folderOf(session) ?? null;
    const project = cwd === null ? undefined : yield* awaiting(views.projects.examined(cwd));
    const title = titleOf(session, world().memory.marks[keyOf(ref)]);
    return {
      ...ref,
      machine: null,
      title,
      cwd,
      project: projectView(project),
      activeAt: Math.round(lastActivity(session)),
    };
  }

  /** Loads the session that an id names, if that is none of the listed ones. */
  async recall(target: string): Promise<void> {
    const { views, jobs, settled, catchUp } = this.ports;
    try {
      return void views.find(target, 'listed');
    } catch (error) {
      if (!(error instanceof NoSuchSession)) return;
    }
    let stored: Stored[] = [];
    const listing = this.all();
    jobs.defer(
      (function* () {
        stored = yield* listing;
      })(),
    );
    await jobs.finished();
    const key = resolveId(
      stored.map((each) => ({ key: keyOf(each), id: each.session })),
      target,
    );
    const found = stored.find((each) => keyOf(each) === key);
    if (!found || this.ports.world().sessions.has(keyOf(found))) return;
    found.history.recall(found.session);
    await settled();
    catchUp();
  }
}
