/** The few Windows calls that a jump needs. They start no program, so no console flashes. */
export interface Win32 {
  /** The window of the console that a process is attached to. Gives up our own console, if we have one. */
  consoleWindow(pid: number): number | undefined;
  windowsOf(pid: number): number[];
  foregroundWindow(): number;
  raise(window: number): boolean;
  idleMs(): number;
  playSound(file: string): void;
}

type Call = (...args: unknown[]) => number;

const GA_ROOTOWNER = 3;
const GW_OWNER = 4;
const SW_RESTORE = 9;
const SND_ASYNC_FILE = 0x20003;

async function load(): Promise<Win32> {
  const { default: koffi } = await import('koffi');
  const libraries = new Map(['kernel32', 'user32', 'winmm'].map((name) => [name, koffi.load(`${name}.dll`)]));
  const declare = (library: string, signature: string): Call =>
    libraries.get(library)?.func(signature) as Call;
  const kernel = (signature: string): Call => declare('kernel32', signature);
  const user = (signature: string): Call => declare('user32', signature);

  const [attachConsole, freeConsole] = [
    kernel('int __stdcall AttachConsole(uint32)'),
    kernel('int __stdcall FreeConsole()'),
  ];
  const getConsoleWindow = kernel('intptr __stdcall GetConsoleWindow()');
  const [tickCount, ownThread] = [
    kernel('uint32 __stdcall GetTickCount()'),
    kernel('uint32 __stdcall GetCurrentThreadId()'),
  ];
  const getAncestor = user('intptr __stdcall GetAncestor(intptr, uint32)');
  const getWindow = user('intptr __stdcall GetWindow(intptr, uint32)');
  const nextWindow = user('intptr __stdcall FindWindowExW(intptr, intptr, intptr, intptr)');
  const threadOf = user('uint32 __stdcall GetWindowThreadProcessId(intptr, void *)');
  const [isVisible, isMinimised] = [
    user('int __stdcall IsWindowVisible(intptr)'),
    user('int __stdcall IsIconic(intptr)'),
  ];
  const showWindow = user('int __stdcall ShowWindow(intptr, int)');
  const [getForeground, setForeground] = [
    user('intptr __stdcall GetForegroundWindow()'),
    user('int __stdcall SetForegroundWindow(intptr)'),
  ];
  const shareInput = user('int __stdcall AttachThreadInput(uint32, uint32, int)');
  const lastInput = user('int __stdcall GetLastInputInfo(void *)');
  const playSound = declare('winmm', 'int __stdcall PlaySoundW(str16, intptr, uint32)');

  return {
    foregroundWindow: getForeground,
    playSound: (file) => void playSound(file, 0, SND_ASYNC_FILE),

    consoleWindow(pid) {
      freeConsole();
      if (!attachConsole(pid)) return undefined;
      // Under Windows Terminal the console's window is a hidden one, owned by the real one.
      const window = getAncestor(getConsoleWindow(), GA_ROOTOWNER);
      freeConsole();
      return window && isVisible(window) ? window : undefined;
    },

    windowsOf(pid) {
      const found: number[] = [];
      const owner = Buffer.alloc(4);
      for (let window = nextWindow(0, 0, 0, 0); window; window = nextWindow(0, window, 0, 0)) {
        threadOf(window, owner);
        if (owner.readUInt32LE() === pid && isVisible(window) && !getWindow(window, GW_OWNER))
          found.push(window);
      }
      return found;
    },

    raise(window) {
      if (isMinimised(window)) showWindow(window, SW_RESTORE);
      if (setForeground(window)) return true;
      // Only a thread that shares its input with the front window may take its place.
      const front = threadOf(getForeground(), null);
      shareInput(ownThread(), front, 1);
      const raised = setForeground(window) !== 0;
      shareInput(ownThread(), front, 0);
      return raised;
    },

    idleMs() {
      const info = Buffer.from([8, 0, 0, 0, 0, 0, 0, 0]);
      lastInput(info);
      return (tickCount() - info.readUInt32LE(4)) >>> 0;
    },
  };
}

let loading: Promise<Win32 | undefined> | undefined;

/** `undefined` where the optional native module is missing. */
export function win32(): Promise<Win32 | undefined> {
  return (loading ??= load().catch(() => undefined));
}
