import type { VNode } from 'preact';
import { useRef, useState } from 'preact/hooks';
import type { Message } from '../../core/queue';
import { keyOf } from '../../core/session';
import type { IpcArguments } from '../../protocol/ipc';
import type { SessionView } from '../../protocol/snapshot';
import { request } from '../bridge';
import { IconButton } from '../icon';
import { useAnswer, usePanel } from '../panel-context';
import { Switch } from '../settings/fields';

type Change = (change: Omit<IpcArguments<'changeQueue'>, 'target'>) => Promise<unknown>;

/** The draft stays until it has been accepted. */
function Composer(props: {
  label: string;
  verb: string;
  start?: string;
  submit: (text: string) => Promise<unknown>;
}): VNode {
  const { label, verb, start = '', submit } = props;
  const { act } = usePanel();
  const [draft, setDraft] = useState(start);
  // A double click must not add the message twice.
  const sending = useRef(false);
  function send(): void {
    if (sending.current) return;
    sending.current = true;
    act(
      submit(draft)
        .then(() => setDraft(''))
        .finally(() => (sending.current = false)),
    );
  }
  return (
    <div class="stack">
      <textarea
        class="text wide"
        dir="auto"
        aria-label={label}
        placeholder={label}
        value={draft}
        onInput={(event) => setDraft(event.currentTarget.value)}
        onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && send()}
      />
      <div class="actions">
        <button disabled={draft.trim() === ''} onClick={send}>
          {verb}
        </button>
      </div>
    </div>
  );
}

function Staged(props: {
  target: string;
  message: Message;
  place: number;
  last: boolean;
  change: Change;
}): VNode {
  const { target, message, place, last, change } = props;
  const { id, text, sent, problem } = message;
  const { act, jump } = usePanel();
  const [editing, setEditing] = useState(false);
  if (editing && !sent) {
    const save = (edited: string): Promise<void> =>
      change({ replace: { id, text: edited } }).then(() => setEditing(false));
    return <Composer label="The message" verb="Save" start={text} submit={save} />;
  }
  const move = (to: number): void => act(change({ move: { id, to } }));
  return (
    <div class="stack staged">
      <p class="said" dir="auto">
        {text}
      </p>
      {(problem ?? sent) && <p class={problem ? 'muted problem' : 'muted'}>{problem ?? 'On its way.'}</p>}
      <div class="actions">
        {!sent && <button onClick={() => act(request('sendNow', { target, id }))}>Send now</button>}
        {!sent && <button onClick={() => setEditing(true)}>Edit</button>}
        {problem && (
          <button onClick={() => act(request('copy', { text }).then(() => jump(target)))}>
            Copy and jump
          </button>
        )}
        <span class="field-label" />
        {!sent && (
          <IconButton icon="up" label="Move up" disabled={place === 0} onClick={() => move(place - 1)} />
        )}
        {!sent && (
          <IconButton icon="down" label="Move down" disabled={last} onClick={() => move(place + 1)} />
        )}
        <IconButton icon="close" label="Remove" onClick={() => act(change({ remove: id }))} />
      </div>
    </div>
  );
}

export function QueueTab({ view }: { view: SessionView }): VNode {
  const { act } = usePanel();
  const target = keyOf(view);
  const [changes, setChanges] = useState(0);
  const messages =
    useAnswer(() => request('queue', { target }), JSON.stringify([changes, view.queue]))?.messages ?? [];
  const change: Change = (what) =>
    request('changeQueue', { target, ...what }).then(() => setChanges((count) => count + 1));
  return (
    <div class="card fields">
      <Switch
        label="Send automatically"
        hint={
          view.open
            ? 'One message after each turn that finishes normally.'
            : 'This needs a session that is known to be open.'
        }
        on={view.queue.automatic}
        set={(automatic) => act(change({ automatic }))}
      />
      {messages.map((message, place) => (
        <Staged
          key={message.id}
          {...{ target, message, place, change }}
          last={place === messages.length - 1}
        />
      ))}
      <Composer
        key="new"
        label="A message for later"
        verb="Add to the queue"
        submit={(add) => change({ add })}
      />
    </div>
  );
}
