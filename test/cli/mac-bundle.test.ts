import fs from 'node:fs';
import path from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from 'vitest';
import { signedCopy } from '../../src/cli/mac-bundle';
import { Machine } from '../support/machine';

function mac() {
  const machine = new Machine();
  const electron = machine.write('Electron.app/Contents/MacOS/Electron', '');
  machine.write('Electron.app/Contents/Resources/electron.icns', '');
  const setVersion = (version) => machine.write('Electron.app/Contents/Info.plist', version);
  setVersion('45.8');
  const state = { steps: [], fails: undefined };
  machine.system.run = async (program, args) => {
    state.steps.push([path.basename(program), ...args].join(' '));
    if (program.endsWith('ditto')) fs.cpSync(...args.slice(-2), { recursive: true });
    return { ok: path.basename(program) !== state.fails, stderr: 'no room' };
  };
  return { machine, state, setVersion, copy: () => signedCopy(electron, path.resolve('.'), machine.system) };
}

test('the copy has our name and icon, starts us with no argument, and is signed last', async () => {
  const { machine, state, copy } = mac();
  const bundle = path.join(machine.data, 'app', 'Turnlight.app');
  expect(await copy()).toBe(path.join(bundle, 'Contents', 'MacOS', 'Electron'));
  expect(state.steps.join('\n')).toContain('plutil -replace CFBundleIdentifier -string app.turnlight.');
  expect(state.steps.at(-1)).toBe(`codesign --force --deep --sign - ${bundle}`);
  const resource = (name) => fs.readFileSync(path.join(bundle, 'Contents', 'Resources', name), 'latin1');
  expect(resource('app/main.mjs')).toContain(pathToFileURL('out/main.mjs').href);
  expect(resource('electron.icns')).toMatch(/^icns/);
});

test('it is kept until Electron changes, as a new signature would cost the permissions', async () => {
  const { state, setVersion, copy } = mac();
  await copy();
  state.steps = [];
  await copy();
  expect(state.steps).toEqual([]);
  setVersion('46.0');
  await copy();
  expect(state.steps.at(-1)).toContain('codesign');
});

test('one that could not be signed names the cause, and is never used', async () => {
  const { state, copy } = mac();
  state.fails = 'codesign';
  for (const attempt of [copy, copy]) await expect(attempt()).rejects.toThrow('codesign: no room');
});
