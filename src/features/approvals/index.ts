import fs from 'node:fs';
import path from 'node:path';
import { modeCovers } from '../../core/approval-mode';
import { liveRecord } from '../../core/reminders';
import { keyOf } from '../../core/session';
import type { Stepped } from '../../core/step';
import { revealed } from '../../core/text';
import type { Tracked } from '../../core/world';
import type { FeatureWith, Uses } from '../../monitor/feature';
import { hookLayout, providerOfLabel } from '../../monitor/hook-layout';
import { entryOf } from '../../monitor/ledger';
import { foldersUpFrom } from '../../monitor/repositories';
import { folderOf } from '../../monitor/session-view';
import type { Handlers } from '../../protocol/commands';
import type { Overview, RequestView, SessionView } from '../../protocol/snapshot';
import { PROVIDERS } from '../../providers';
import type { PermissionRequest } from '../../providers/hook-format';
import { sleep, type Cancel } from '../../system/clock';
import { FolderWatch } from '../../system/folder-watch';
import { shortenHome } from '../../system/places';
import { randomId } from '../../system/random-id';
import { promptShownAt, renewed, type Binding } from './binding';
import { Modes } from './modes';
import { mayAllowUnasked } from './path-guard';
import { RequestFolder, type Answer, type RequestFile } from './request-folder';

/** How soon after its hook a prompt shows in the CLI's status, and how much sooner than the hook it may. */
const SHOWN = { earliest: 120, latest: 700, ahead: 2000 };
const STALE = 'that request is stale: it has been answered, or the turn has moved on';

interface Waiting {
  id: string;
  key: string;
  file: RequestFile;
  request: PermissionRequest;
  /** Until it has one, it is not offered. */
  binding?: Binding;
  reminder?: string;
}

/** Offers permission requests for a decision. Whenever in doubt, it lets the hook go with none. */
export class Approvals implements FeatureWith<'decide'> {
  readonly commands: Handlers<'decide'> = {
    decide: ({ target, answer, askedAt }) => this.decide(target, answer, askedAt),
  };
  /** The hook is installed. */
  private active = false;
  private readonly requests: RequestFolder;
  private readonly modes: Modes;
  private readonly watcher: FolderWatch;
  private readonly waiting = new Map<string, Waiting>();
  /** Each session's last prompt that had a request. No prompt gets a second. */
  private readonly lastBound = new Map<string, number>();
  private timer?: Cancel;

  constructor(
    private readonly ports: Uses<
      'system' | 'isActive' | 'world' | 'views' | 'roots' | 'ledger' | 'catchUp' | 'errors' | 'push'
    >,
  ) {
    this.requests = new RequestFolder(ports.system, hookLayout(ports.system.places).requests);
    this.modes = new Modes(ports, this.requests.folder);
    this.watcher = new FolderWatch(ports.system, () => ports.errors.guard(() => this.look()));
  }

  poll(): void {
    const before = this.active;
    this.active = this.requests.open();
    this.modes.poll();
    if (this.active !== before) this.ports.views.republish([]);
    if (this.active && this.watcher.watchIfThere(this.requests.folder)) this.look();
    else for (const each of this.waiting.values()) this.drop(each);
  }

  stepped({ touched }: Stepped): void {
    for (const each of this.waiting.values()) if (touched.includes(each.key)) this.renew(each);
  }

  close(): void {
    this.timer?.();
    if (this.active && this.requests.isOurs()) this.requests.clear();
    this.watcher.close();
  }

  viewFields({ session, shown }: Tracked): Partial<SessionView> {
    return {
      request: shown.state === 'waiting-permission' ? this.viewOf(keyOf(session)) : null,
      mode: this.modes.of(session),
    };
  }

  overviewFields(): Partial<Overview> {
    return { approvals: this.active };
  }

  private viewOf(key: string): RequestView | null {
    const offered = this.offered().find((each) => each.key === key);
    if (!offered) return null;
    const { call, folder, parts } = offered.request;
    return {
      id: offered.id,
      tool: call.tool,
      folder: folder === undefined ? null : revealed(shortenHome(folder, this.ports.system.places.home)),
      parts: parts.map((part) => ({ ...part, name: revealed(part.name), text: revealed(part.text) })),
    };
  }

  /** The user's own act, and the only way to a denial. `askedAt` rules out a request that they cannot have seen. */
  private async decide(target: string, answer: Answer, askedAt = Infinity): Promise<RequestView> {
    const { clock } = this.ports.system;
    if (this.active) this.look();
    if ([...this.waiting.values()].some(({ binding }) => !binding)) await sleep(clock, SHOWN.latest);
    this.ports.catchUp();
    for (const each of this.waiting.values()) this.renew(each);

    const chosen = this.find(target);
    const view = this.viewOf(chosen.key);
    if (!view || (chosen.binding?.promptAt ?? 0) > askedAt) throw new Error(STALE);
    this.answer(chosen, answer, answer === 'allow' ? 'allowed' : 'denied');
    return view;
  }

  private offered(): Waiting[] {
    return [...this.waiting.values()].filter(({ binding }) => binding);
  }

  private find(target: string): Waiting {
    const { views } = this.ports;
    // Unlike a session's, these ids name one request for good.
    const named = this.offered().filter(
      ({ id, reminder }) => id.startsWith(target) || reminder?.startsWith(target),
    );
    const [only, ...others] = named;
    if (only && others.length === 0 && target.length > 1) return only;
    const standing = [...views.reminders.values()].some(({ id }) => id.startsWith(target));
    if (!standing && /^[qr][0-9a-f]+$/.test(target)) throw new Error(STALE);

    const { key, view } = views.find(target);
    const found = this.offered().find((each) => each.key === key);
    if (found) return found;
    if (view.phase !== 'awaiting') throw new Error(STALE);
    const why = this.active ? 'this prompt' : 'approvals are off or no monitor runs, so this prompt';
    throw new Error(`${why} can only be answered in its terminal; "turnlight jump" goes there`);
  }

  private look(): void {
    if (!this.ports.isActive()) return;
    for (const file of this.requests.arrivals((name) => this.waiting.has(name))) {
      const provider = PROVIDERS.find(({ id }) => id === providerOfLabel(file.label));
      const request = provider?.hooks?.approvals?.decode(file.payload);
      if (!provider || !request) this.requests.release(file.name);
      else this.admit(file, keyOf({ provider: provider.id, session: request.session }), request);
    }
    const unbound = [...this.waiting.values()].filter(({ binding }) => !binding);
    if (unbound.length > 0) this.ports.catchUp();
    for (const each of this.waiting.values()) this.renew(each);
    for (const each of unbound) this.bind(each);

    this.timer?.();
    const again = (): void => this.ports.errors.guard(() => this.look());
    this.timer = unbound.length > 0 ? this.ports.system.clock.after(SHOWN.earliest, again) : undefined;
  }

  private admit(file: RequestFile, key: string, request: PermissionRequest): void {
    const waiting = { id: `q${randomId(6)}`, key, file, request };
    // Neither the status nor a subagent's log tells when its prompt gives way to another.
    for (const each of this.offered()) if (each.key === key && each.request.agent) this.drop(each);
    this.waiting.set(file.name, waiting);
    const tracked = this.ports.world().sessions.get(key);
    if (!tracked || !this.isCoveredByMode(waiting, tracked)) return;
    this.requests.hold(file.name);
    this.ports.errors.guard(() => this.answer(waiting, 'allow', 'allowed-by-mode'));
  }

  private isCoveredByMode({ request }: Waiting, tracked: Tracked): boolean {
    const { roots, system } = this.ports;
    const folder = folderOf(tracked);
    const mode = this.modes.of(tracked.session);
    // The project's files are looked at only for a mode that the user has turned on.
    if (folder === undefined || !request.access || !modeCovers(mode, request.access)) return false;
    const isCheckout = (each: string): boolean => fs.existsSync(path.join(each, '.git'));
    const project = foldersUpFrom(folder, system.places).find(isCheckout) ?? folder;
    const forbidden = [system.places.data, ...roots.all().map(({ folder }) => folder)];
    return mayAllowUnasked(request.access, mode, {
      project,
      home: system.places.home,
      forbidden,
    });
  }

  /** A hook is kept waiting only while the terminal shows its prompt. A background subagent's shows after the hook. */
  private bind(waiting: Waiting): void {
    const { key, file } = waiting;
    const session = this.ports.world().sessions.get(key)?.session;
    const promptAt = session && promptShownAt(session);
    const age = Math.abs(this.ports.system.clock.now() - file.at);
    // Of two requests at once, nothing tells which the prompt is for.
    const alone = ![...this.waiting.values()].some((each) => each !== waiting && each.key === key);
    const fresh =
      promptAt !== undefined && promptAt >= file.at - SHOWN.ahead && promptAt !== this.lastBound.get(key);
    if (age >= SHOWN.earliest && fresh && alone) {
      this.lastBound.set(key, promptAt);
      waiting.binding = { promptAt };
      this.requests.hold(file.name);
      this.renew(waiting);
      this.ports.views.republish([key]);
    } else if (age >= SHOWN.latest) {
      if (promptAt !== undefined) this.lastBound.set(key, promptAt);
      this.drop(waiting);
    }
  }

  private renew(waiting: Waiting): void {
    if (!waiting.binding) return;
    const tracked = this.ports.world().sessions.get(waiting.key);
    const binding = tracked && renewed(waiting.binding, waiting.request, tracked.session);
    if (!binding || !this.requests.isHeld(waiting.file.name)) return this.drop(waiting);
    Object.assign(waiting, { binding, reminder: liveRecord(tracked.records)?.id });
  }

  /** What the ledger cannot record is not decided. */
  private answer(waiting: Waiting, answer: Answer, rule: 'allowed' | 'denied' | 'allowed-by-mode'): void {
    const { id, key, file, request } = waiting;
    const tracked = this.ports.world().sessions.get(key);
    try {
      if (!tracked || !this.ports.isActive() || !this.requests.isHeld(file.name)) throw new Error(STALE);
      const at = this.ports.system.clock.now();
      const decision = { request: id, tool: request.call.tool, answer };
      this.ports.ledger.write([
        { ...entryOf(tracked, tracked.shown.state, at), rule, evidence: { source: 'user', at }, decision },
      ]);
      if (this.ports.ledger.fault)
        throw new Error(
          `the ledger cannot be written, so answer in the terminal: ${this.ports.ledger.fault}`,
        );
      this.requests.answer(file.name, answer);
    } finally {
      this.drop(waiting);
    }
  }

  private drop({ key, file }: Waiting): void {
    this.waiting.delete(file.name);
    this.requests.release(file.name);
    this.ports.views.republish([key]);
  }
}
