import type { VNode } from 'preact';
import type { RequestView } from '../../protocol/snapshot';
import { request } from '../bridge';
import { useKept } from '../kept';
import { usePanel } from '../panel-context';

interface Draft {
  /** Those of the questions before the one in hand: options' places, and free text. */
  given: (number | string)[][];
  picked: number[];
  text: string;
}

/** One question at a time, as in the terminal. The answers go together, with the last. */
export function Questions({
  asked: { id, questions },
  armed,
}: {
  asked: RequestView;
  armed: boolean;
}): VNode {
  const { act } = usePanel();
  const [draft = { given: [], picked: [], text: '' }, keep] = useKept<Draft>(`answers to ${id}`);
  const { given, picked, text } = draft;
  const { question, options = [], multiple = false } = questions[given.length] ?? {};
  const isLast = given.length === questions.length - 1;
  const own = [...picked, ...(text.trim() ? [text] : [])];

  function answer(chosen: (number | string)[]): void {
    const answers = [...given, chosen];
    if (!isLast) keep({ given: answers, picked: [], text: '' });
    else act(request('decide', { target: id, answer: 'allow', answers }).then(() => keep(undefined)));
  }
  function choose(place: number): void {
    if (!multiple) answer([place]);
    else
      keep({
        ...draft,
        picked: options.flatMap((_, each) => (picked.includes(each) !== (each === place) ? each : [])),
      });
  }

  return (
    <form class="decision" aria-label="Question" onSubmit={(event) => (event.preventDefault(), answer(own))}>
      <p class="field">
        <span class="said field-label" dir="auto">
          {question}
        </span>
        {questions.length > 1 && <span class="time">{`${given.length + 1} of ${questions.length}`}</span>}
      </p>
      <div class="options" role="group" aria-label={multiple ? 'Choose any' : 'Choose one'}>
        {options.map(({ label, description }, place) => (
          <button
            type="button"
            data-key={place + 1}
            aria-pressed={multiple ? picked.includes(place) : undefined}
            disabled={!armed}
            onClick={() => choose(place)}
          >
            <kbd>{picked.includes(place) ? '✓' : place + 1}</kbd>
            <span dir="auto">
              {label} <span class="muted">{description}</span>
            </span>
          </button>
        ))}
      </div>
      <div class="field">
        {given.length > 0 && (
          <button type="button" onClick={() => keep({ given: given.slice(0, -1), picked: [], text: '' })}>
            Previous
          </button>
        )}
        <input
          class="text field-label"
          dir="auto"
          aria-label="Your own answer"
          placeholder={multiple ? 'Choose any, or add your own' : 'Your own answer'}
          value={text}
          onInput={(event) => keep({ ...draft, text: event.currentTarget.value })}
        />
        <button class={own.length > 0 ? 'strong' : ''} disabled={!armed || own.length === 0}>
          {isLast ? 'Answer' : 'Next'}
        </button>
      </div>
    </form>
  );
}
