import { render } from 'preact';
import type { Opening, PanelEvent } from '../protocol/ipc';
import { App } from './app';
import { bridge } from './bridge';
import { markPage } from './platform';
import { ignoreRepeatedPresses } from './repeated-presses';

markPage();
ignoreRepeatedPresses();
let opening: Opening = {};

// While hidden, nothing is mounted: no timer runs and nothing animates.
bridge.listen((json) => {
  const event = JSON.parse(json) as PanelEvent;
  if (event.type !== 'changed') render(null, document.body);
  if (event.type === 'shown') ({ opening } = event);
  if (event.type !== 'hidden') render(<App data={event.data} opening={opening} />, document.body);
  if (event.type === 'rehearsal') render(null, document.body);
});
