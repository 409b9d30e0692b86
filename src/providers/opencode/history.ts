import { DigestDraft, type Digest } from '../../core/digest';
import type { Evidence } from '../../core/evidence';
import type { History, Paced, StoredSession, UsageLog, UsageRecord } from '../history';
import type { Databases } from './databases';
import { deedsOf } from './deeds';
import { evidenceOf, titleOf } from './evidence';
import { textOf, type Message, type SessionRow } from './rows';
import type { Tables } from './tables';
import { changesOf } from './turn';
import { usageOf } from './usage';

/** Rows have no size that is cheap to ask for. This stands for one session's share of the work. */
const USUAL_BYTES = 256 * 1024;

export class OpenCodeHistory implements History {
  constructor(
    private readonly databases: Databases,
    readonly recall: (session: string) => void,
  ) {}

  *sessions(): Paced<never, StoredSession[]> {
    const found = yield* this.all();
    return found.flatMap(({ row, modifiedAt }) =>
      row.parent ? [] : { session: row.id, modifiedAt, bytes: USUAL_BYTES },
    );
  }

  *peek(session: string): Paced<never, Evidence[] | undefined> {
    const { tables, row } = this.databases.sessionById(session) ?? {};
    yield;
    return tables && row && !row.parent ? evidenceOf(tables, row) : undefined;
  }

  *turns(session: string): Paced<Digest> {
    const { tables, row } = this.databases.sessionById(session) ?? {};
    if (!tables || !row) return;
    let [replies, followed] = [[] as Message[], false];
    for (const message of tables.messagesSince(session, 0)) {
      yield;
      if (message.role !== 'user') {
        replies.push(tables.withParts(message));
        continue;
      }
      const [prompt, draft] = [tables.withParts(message), new DigestDraft(message.id, message.createdAt)];
      for (const { at, ...change } of changesOf(prompt, replies.reverse())) draft.happened(change, at);
      for (const deed of replies.flatMap(({ parts }) => parts.flatMap(deedsOf))) draft.did(deed);
      for (const child of draft.subagentLogs) yield* this.addChanges(draft, tables, child, message.createdAt);
      yield draft.digest(followed);
      [replies, followed] = [[], true];
    }
  }

  *texts(session: string, mayMatch: (json: string) => boolean): Paced<string> {
    const { tables, row } = this.databases.sessionById(session) ?? {};
    if (!tables || !row) return;
    yield titleOf(row);
    for (const { id, json } of tables.rawTexts(session)) {
      const message = json && mayMatch(json) ? tables.message(id) : undefined;
      if (message) yield textOf(tables.withParts(message, 'text')) || undefined;
      yield;
    }
  }

  *usage(): Paced<never, UsageLog[]> {
    return (yield* this.all()).map(({ tables, row, modifiedAt }) => {
      const session = tables.topOf(row).id;
      return {
        id: row.id,
        session,
        bytes: USUAL_BYTES,
        modifiedAt,
        createdAt: row.createdAt,
        revision: String(modifiedAt),
        // Rows change in place.
        continues: () => false,
        *read(_bookmark, count) {
          const records: UsageRecord[] = [];
          for (const message of tables.messagesSince(row.id, 0, true)) {
            const record = usageOf(message, row, session);
            if (record) records.push(record);
            yield;
          }
          records.reverse().forEach((record) => count(record));
          return '';
        },
      };
    });
  }

  /** What a subagent has changed is part of the turn that started it. */
  private *addChanges(draft: DigestDraft, tables: Tables, child: string, since: number): Paced<never> {
    for (const message of [...tables.messagesSince(child, since)].reverse()) {
      for (const deed of tables.withParts(message, 'tool').parts.flatMap(deedsOf))
        if (deed.type === 'changed') draft.did(deed);
      yield;
    }
  }

  private *all(): Paced<never, { tables: Tables; row: SessionRow; modifiedAt: number }[]> {
    const found = [];
    for (const tables of this.databases.readable())
      for (const page of tables.datedSessions()) {
        // A session's own date misses changes to its messages.
        for (const row of page)
          found.push({ tables, row, modifiedAt: Math.max(row.updatedAt, row.lastChange) });
        yield;
      }
    return found;
  }
}
