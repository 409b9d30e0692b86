import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { onTestFinished } from 'vitest';

export const payloadOf = ({ id, cwd }, tool_name, tool_input, more?) => ({
  session_id: id,
  cwd,
  hook_event_name: 'PermissionRequest',
  tool_name,
  tool_input,
  ...more,
});

/** Runs the installed approval hook as Claude Code does. Resolves with its exit code and all that it printed. */
export async function runApprovalHook(home, payload) {
  const { hooks } = JSON.parse(fs.readFileSync(path.join(home, '.claude/settings.json'), 'utf8'));
  const { command } = hooks.PermissionRequest.flatMap((group) => group.hooks).find(
    (hook) => !hook.async && hook.timeout > 5,
  );
  const hook = spawn('/bin/sh', ['-c', command]);
  onTestFinished(() => void hook.kill());
  hook.stdin.end(JSON.stringify(payload));
  const code = new Promise((resolve) => hook.on('close', resolve));
  const [stdout, stderr] = await Promise.all([text(hook.stdout), text(hook.stderr)]);
  return { code: await code, printed: stdout + stderr };
}

export const behaviourOf = ({ printed }) => JSON.parse(printed).hookSpecificOutput.decision.behavior;
