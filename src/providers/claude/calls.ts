import { callDescriber, type ToolKinds } from '../calls';

const TOOLS: ToolKinds = new Map([
  ['Read', 'read'],
  ['Edit', 'edit'],
  ['MultiEdit', 'edit'],
  ['Write', 'edit'],
  ['NotebookEdit', 'edit'],
  ['Grep', 'search'],
  ['Glob', 'search'],
  ['WebSearch', 'search'],
  ['WebFetch', 'fetch'],
  ['AskUserQuestion', 'ask'],
  ['ExitPlanMode', 'ask'],
  ['Agent', 'delegate'],
  ['Task', 'delegate'],
  ['TaskOutput', 'delegate'],
]);

export const describeCall: ReturnType<typeof callDescriber> = callDescriber(TOOLS);
