/** The columns that OpenCode 1.19.5 has and the tests fill, with its indexes. */
export const OPENCODE_SCHEMA = `
  CREATE TABLE session (id text PRIMARY KEY, parent_id text, directory text, title text, version text,
    time_created integer, time_updated integer, time_archived integer);
  CREATE TABLE message (id text PRIMARY KEY, session_id text, time_created integer, time_updated integer, data text);
  CREATE TABLE part (id text PRIMARY KEY, message_id text, session_id text, time_created integer, time_updated integer, data text);
  CREATE TABLE credential (id text PRIMARY KEY, value text);
  CREATE INDEX session_parent ON session (parent_id);
  CREATE INDEX message_session ON message (session_id, time_created, id);
  CREATE INDEX part_message ON part (message_id, id);`;
