import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, PanelEvent } from '../protocol/ipc';
import { CHANNELS } from './channels';

const bridge: Bridge = {
  request: (name, args) => ipcRenderer.invoke(CHANNELS.request, name, args),
  listen: (listener) => void ipcRenderer.on(CHANNELS.event, (_event, event: PanelEvent) => listener(event)),
};

contextBridge.exposeInMainWorld('turnlight', bridge);
