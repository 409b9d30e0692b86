import { createRequire } from 'node:module';
import { pathToFileURL } from 'node:url';

/** Another program's SQLite database. A query is read to its end at once, so no lock outlasts it. */
export interface Database {
  all(sql: string, ...values: (string | number)[]): unknown[];
  close(): void;
}

/** Read-only. It throws if the file cannot be opened, or if this Node has no SQLite. */
export type OpenDatabase = (file: string) => Database;

interface Connection {
  prepare(sql: string): { all(...values: (string | number)[]): unknown[] };
  close(): void;
}
type Driver = new (file: string, options?: object) => Connection;

/** Node 22 warns on stderr that its SQLite is experimental, which is no concern of our users. */
function builtIn(): Driver | undefined {
  const emitWarning = process.emitWarning.bind(process);
  process.emitWarning = () => undefined;
  try {
    return (process.getBuiltinModule('node:sqlite') as { DatabaseSync: Driver } | undefined)?.DatabaseSync;
  } finally {
    process.emitWarning = emitWarning;
  }
}

function libsql(): Driver {
  try {
    return createRequire(import.meta.url)('libsql') as Driver;
  } catch {
    throw new Error(`Node ${process.versions.node} cannot read SQLite here; 22.13 and later can`);
  }
}

function connect(file: string): Connection {
  const BuiltIn = builtIn();
  if (BuiltIn) return new BuiltIn(file, { readOnly: true });
  // libsql ignores its own `readonly` option, and would wait 5 s for a lock.
  return new (libsql())(`${pathToFileURL(file).href}?mode=ro`, { timeout: 0 });
}

export const openDatabase: OpenDatabase = (file) => {
  const connection = connect(file);
  const statements = new Map<string, ReturnType<Connection['prepare']>>();
  return {
    all(sql, ...values) {
      const statement = statements.get(sql) ?? connection.prepare(sql);
      statements.set(sql, statement);
      return statement.all(...values);
    },
    close: () => connection.close(),
  };
};
