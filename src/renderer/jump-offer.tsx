import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { describeJump } from '../presentation/wording';
import type { Jumped } from '../protocol/ipc';
import { request } from './bridge';
import { usePanel } from './panel-context';

interface Props extends Omit<Jumped, 'key'> {
  session: string;
  close: () => void;
}

/** What can be done when a jump has reached nothing. */
export function JumpOffer({ session, result, close }: Props): VNode {
  const { jump, act } = usePanel();
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  const { choices, offer } = result;
  return (
    <dialog ref={dialog} class="card" aria-labelledby="offer" onClose={close}>
      <h2 id="offer">{describeJump(result)}</h2>
      {choices?.map(({ pid, label }) => (
        <button class="choice" onClick={() => jump(session, { pick: pid })}>
          {label}
        </button>
      ))}
      {offer && <code class="block">{offer.command}</code>}
      <div class="actions">
        {offer?.runnable && (
          <button class="strong" onClick={() => jump(session, { resume: true })}>
            Resume in a new terminal
          </button>
        )}
        {offer && (
          <button
            onClick={() => act(request('copy', { text: offer.command }).then(close), 'Copied the command.')}
          >
            Copy command
          </button>
        )}
        <button onClick={close}>Close</button>
      </div>
    </dialog>
  );
}
