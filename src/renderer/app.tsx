import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { keyOf } from '../core/session';
import { messageOf } from '../core/text';
import { describeJump } from '../presentation/wording';
import type { Jumped, Opening, PanelData } from '../protocol/ipc';
import { request } from './bridge';
import { JumpOffer } from './jump-offer';
import { SessionList } from './list/session-list';
import { Panel, type PanelContext, type Screen } from './panel-context';
import { isModified } from './platform';
import { SettingsScreen } from './settings/settings-screen';
import { Sheet } from './sheet/sheet';
import { Welcome } from './welcome';

const MESSAGE_MS = 6000;

function useNow(): number {
  const [, setTick] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setTick((tick) => tick + 1), 1000);
    return () => clearInterval(timer);
  }, []);
  return Date.now();
}

/** Tells the window how tall to be. A filter must not make it jump at every key. */
function useWindowHeight(): void {
  const told = useRef(0);
  useLayoutEffect(() => {
    const tell = (): void => {
      const scroller = document.querySelector('main');
      const content = scroller?.firstElementChild?.getBoundingClientRect().height ?? 0;
      const natural = Math.ceil(content + window.innerHeight - (scroller?.clientHeight ?? 0));
      const height = document.querySelector('[data-keep-height]') ? Math.max(natural, told.current) : natural;
      if (height !== told.current) void request('drawn', { height: (told.current = height) });
    };
    tell();
    const observer = new ResizeObserver(tell);
    for (const content of document.querySelectorAll('main > *')) observer.observe(content);
    return () => observer.disconnect();
  });
}

export function App({ data, opening }: { data: PanelData; opening: Opening }): VNode {
  const missed = opening.jumped?.result.reached === 'nothing';
  const [screen, setScreen] = useState<Screen>({ name: opening.screen ?? 'list' });
  const [offer, setOffer] = useState<Jumped | undefined>(missed ? opening.jumped : undefined);
  const [message, setMessage] = useState(
    opening.jumped && !missed ? `Last jump: ${describeJump(opening.jumped.result)}` : '',
  );
  const reminders = useMemo(
    () => new Map(data.snapshot.reminders.map((each) => [keyOf(each), each.id])),
    [data],
  );
  useWindowHeight();

  useEffect(() => {
    const timer = setTimeout(() => setMessage(''), MESSAGE_MS);
    return () => clearTimeout(timer);
  }, [message]);

  useLayoutEffect(() => {
    const pressed = (event: KeyboardEvent): void => {
      const shortcut = isModified(event) && event.key.toLowerCase();
      const escapes = event.key === 'Escape' && !event.defaultPrevented && !offer;
      if (shortcut === 'w' || (escapes && screen.name === 'list')) void request('hide', {});
      else if (shortcut === ',') setScreen({ name: 'settings' });
      else if (escapes) setScreen({ name: 'list' });
    };
    document.addEventListener('keydown', pressed);
    return () => document.removeEventListener('keydown', pressed);
  }, [screen, offer]);

  const act: PanelContext['act'] = (work, done) => {
    work.then(
      () => done && setMessage(done),
      (error: unknown) => setMessage(messageOf(error)),
    );
  };
  const jump: PanelContext['jump'] = (key, options) => {
    setOffer(undefined);
    act(
      request('jump', { target: key, ...options }).then(
        (result) => result.reached === 'nothing' && setOffer({ key, result }),
      ),
    );
  };
  const view =
    screen.name === 'sheet' ? data.snapshot.sessions.find((each) => keyOf(each) === screen.key) : undefined;

  return (
    <Panel.Provider value={{ ...data, now: useNow(), reminders, go: setScreen, jump, act }}>
      {view ? (
        <Sheet view={view} />
      ) : screen.name === 'settings' ? (
        <SettingsScreen />
      ) : screen.name === 'welcome' ? (
        <Welcome />
      ) : (
        <SessionList />
      )}
      {offer && <JumpOffer session={offer.key} result={offer.result} close={() => setOffer(undefined)} />}
      <div class="message" role="status">
        {message}
      </div>
    </Panel.Provider>
  );
}
