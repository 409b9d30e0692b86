import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { keyOf } from '../../core/session';
import type { SessionView } from '../../protocol/snapshot';
import { request } from '../bridge';
import { Composer } from '../composer';
import { useAnswer, usePanel } from '../panel-context';

export const replyDraft = (view: SessionView): string => `reply to ${keyOf(view)}`;

export function Reply({ view, close }: { view: SessionView; close: () => void }): VNode {
  const { jump } = usePanel();
  const target = keyOf(view);
  const [turn] = useState(view.turn?.id ?? null);
  const { obstacle, caveat } = useAnswer(() => request('route', { target })) ?? {};
  const submit = (text: string): Promise<unknown> =>
    (obstacle
      ? request('copy', { text }).then(() => jump(target))
      : request('reply', { target, text, turn })
    ).then(close);
  return (
    <div class="decision">
      <Composer
        name={replyDraft(view)}
        label="Your reply"
        verb={obstacle ? 'Copy and jump' : 'Send'}
        edit={{ text: '', cancel: () => Promise.resolve(close()) }}
        submit={submit}
      />
      {(obstacle ?? caveat) && <p class="muted">{obstacle ?? caveat}</p>}
    </div>
  );
}
