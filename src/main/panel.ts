import { BrowserWindow, nativeTheme, screen } from 'electron';
import type { IpcMainInvokeEvent } from 'electron';
import type { Opening, PanelData, PanelEvent } from '../protocol/ipc';
import { asset } from './assets';
import { CHANNELS } from './channels';
import { likelyLogo, placePanel, type Area } from './placement';

const WIDTH = 420;
const HEIGHT = { least: 260, most: 680 };
/** On Windows a click on the logo first blurs the panel, and must not open it again. */
const SAME_CLICK_MS = 250;
const REDRAW_MS = 60;

/** The dropdown's window. While it is hidden it is sent nothing. */
export class Panel {
  private window?: BrowserWindow;
  private loaded?: Promise<unknown>;
  private open = false;
  private anchor: Area = { x: 0, y: 0, width: 0, height: 0 };
  private blurredAt = -Infinity;
  private redraw?: NodeJS.Timeout;

  constructor(private readonly data: () => PanelData) {}

  /** Loads the page ahead of the first click, which would otherwise wait for a renderer to start. */
  prepare(): void {
    if (this.window) return;
    this.window = this.create();
    void this.loaded?.then(() => {
      if (!this.open)
        this.window?.webContents.send(CHANNELS.event, {
          type: 'rehearsal',
          data: this.data(),
        } satisfies PanelEvent);
    });
  }

  /** A click on the logo. It closes an open panel, and says whether a closed one should open. */
  isToggledOpen(): boolean {
    const opens = !this.open && performance.now() - this.blurredAt > SAME_CLICK_MS;
    if (this.open) this.hide();
    return opens;
  }

  /** The window appears once the page says that it has drawn, so it never shows a stale list. */
  async show(logo: Area | undefined, opening: Opening): Promise<void> {
    // Linux gives no bounds, and Windows sometimes gives empty ones. A click still tells where the logo is.
    const pointer = screen.getCursorScreenPoint();
    const clicked = { x: pointer.x - 16, y: pointer.y - 16, width: 32, height: 32 };
    this.anchor = logo?.width ? logo : logo ? clicked : likelyLogo(screen.getPrimaryDisplay());
    this.open = true;
    this.prepare();
    await this.loaded;
    this.send({ type: 'shown', data: this.data(), opening });
  }

  drawn(height: number): void {
    if (!this.open || !this.window) return;
    const { workArea } = screen.getDisplayNearestPoint({
      x: Math.round(this.anchor.x),
      y: Math.round(this.anchor.y),
    });
    const size = { width: WIDTH, height: Math.min(Math.max(height, HEIGHT.least), HEIGHT.most) };
    const bounds = placePanel(this.anchor, size, workArea);
    this.window.setBounds(bounds);
    if (this.window.isVisible()) return;
    this.window.show();
    this.window.focus();
  }

  hide(): void {
    this.send({ type: 'hidden' });
    this.open = false;
    this.window?.hide();
  }

  changed(): void {
    if (!this.open) return;
    this.redraw ??= setTimeout(() => {
      this.redraw = undefined;
      this.send({ type: 'changed', data: this.data() });
    }, REDRAW_MS);
  }

  isSender({ senderFrame }: IpcMainInvokeEvent): boolean {
    return senderFrame !== null && senderFrame === this.window?.webContents.mainFrame;
  }

  private send(event: PanelEvent): void {
    if (this.open) this.window?.webContents.send(CHANNELS.event, event);
  }

  private create(): BrowserWindow {
    const window = new BrowserWindow({
      width: WIDTH,
      height: HEIGHT.most,
      title: 'Turnlight',
      show: false,
      frame: false,
      resizable: false,
      fullscreenable: false,
      skipTaskbar: true,
      alwaysOnTop: true,
      // A panel opens over full-screen apps without switching Spaces.
      ...(process.platform === 'darwin' && { type: 'panel' }),
      backgroundColor: nativeTheme.shouldUseDarkColors ? '#1c1d20' : '#f4f4f6',
      webPreferences: {
        preload: asset('preload.cjs'),
        sandbox: true,
        contextIsolation: true,
        spellcheck: false,
      },
    });
    window.on('blur', () => {
      if (!window.isVisible()) return;
      this.blurredAt = performance.now();
      this.hide();
    });
    window.on('closed', () => {
      this.window = undefined;
      this.open = false;
    });
    const { webContents } = window;
    // The next click makes a new one.
    webContents.on('render-process-gone', () => window.destroy());
    webContents.on('will-navigate', (event) => event.preventDefault());
    webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
    webContents.session.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
    webContents.session.setSpellCheckerLanguages([]);
    this.loaded = window.loadFile(asset('panel.html')).catch(() => undefined);
    return window;
  }
}
