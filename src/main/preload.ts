import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge } from '../protocol/ipc';
import { CHANNELS } from './channels';

const bridge: Bridge = {
  request: (name, args) => ipcRenderer.invoke(CHANNELS.request, name, args),
  listen: (listener) => void ipcRenderer.on(CHANNELS.event, (_event, json: string) => listener(json)),
};

contextBridge.exposeInMainWorld('turnlight', bridge);
